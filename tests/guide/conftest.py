import pytest

from onboarding_buddy.backends.folder import FolderBlobs
from onboarding_buddy.codebase.library import Library
from onboarding_buddy.guide.writing import write_guide
from onboarding_buddy.settings import read_settings
from tests.guide.checking import unsound_places


@pytest.fixture(scope="session")
def guide_to(tmp_path_factory):
    """The guide to a repository called `shop` with these files. Every place in it has been checked."""
    library = Library(FolderBlobs(tmp_path_factory.mktemp("blobs")), read_settings(embeddings="none"))

    def write(files):
        entries = [(path, text if isinstance(text, bytes) else text.encode()) for path, text in files.items()]
        index = library.refresh_from(entries, name="shop", commit=None, url=None, switch=False)
        guide = write_guide(index)
        assert unsound_places(guide.model_dump(), index.snapshot) == []
        return guide

    return write
