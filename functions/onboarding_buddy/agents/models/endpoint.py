"""The address of a model, and what is known about it before it is called."""

import ipaddress
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from onboarding_buddy.errors import UnavailableError
from onboarding_buddy.settings import Settings

OPENAI_URL = "https://api.openai.com/v1"
# Ollama cuts a longer prompt without a word, so its window can't be learnt from an error as others' are.
OLLAMA_PORT, OLLAMA_WINDOW = 11434, 4_096


@dataclass(frozen=True)
class Endpoint:
    model: str
    url: str
    key: str = field(repr=False)
    timeout: float
    window: int | None = None
    reply_tokens: int | None = None
    """Unset for hosted models, since servers disagree on the parameter's name and count reasoning against it."""
    temperature: float | None = None


def hosted_endpoint(name: str, settings: Settings) -> Endpoint:
    url = (settings.openai_base_url or OPENAI_URL).strip().rstrip("/")
    key = settings.openai_api_key.strip() if settings.openai_api_key else ""
    if not key and url == OPENAI_URL:
        raise UnavailableError(f"{name} needs a key. Set OPENAI_API_KEY, or OPENAI_BASE_URL for another server.")
    if not (key.isascii() and key.isprintable()):
        raise UnavailableError("OPENAI_API_KEY holds a character that no key has. Paste it again.")
    try:
        address = urlsplit(url)
        window = settings.context_window or (OLLAMA_WINDOW if address.port == OLLAMA_PORT else None)
    except ValueError:
        address = None
    if not address or address.scheme not in ("http", "https") or not address.hostname:
        raise UnavailableError("OPENAI_BASE_URL is not an address. Spell it like http://localhost:11434/v1.")
    model = name.removeprefix("openai:")
    return Endpoint(model, url, key or "none", settings.model_timeout, window, temperature=settings.temperature)


def host_of(url: str) -> str:
    """Without the name and password that an address may hold, since this is shown to people."""
    return url.split("//")[-1].partition("/")[0].rpartition("@")[2]


def is_this_machine(url: str) -> bool:
    try:
        host = urlsplit(url).hostname or ""
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False
