"""How the settings differ on Firebase, where no model runs inside a function."""

from onboarding_buddy.errors import InvalidInputError
from onboarding_buddy.settings import Settings

HOSTED_EMBEDDINGS = "openai:text-embedding-3-large"
MODELS = ("model", "contextualizer_model", "enhancer_model", "embeddings")


def hosted(settings: Settings, emulated: bool = False) -> Settings:
    """Code goes to the usual embedding model only if a hosted chat model was chosen, which sees code anyway."""
    usual = {"embeddings": HOSTED_EMBEDDINGS if settings.model.startswith("openai:") else "none"}
    if emulated:
        usual["model"] = "none"
    settings = settings.changed(**{name: usual[name] for name in usual.keys() - settings.chosen})
    for name in MODELS:
        if (getattr(settings, name) or "").startswith("local"):
            raise InvalidInputError(f"Firebase runs no local model. Set BUDDY_{name.upper()} to openai:NAME or none.")
    return settings
