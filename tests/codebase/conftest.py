import pytest

from onboarding_buddy.backends.folder import FolderBlobs
from onboarding_buddy.codebase.library import Library
from onboarding_buddy.settings import read_settings
from tests.support.model_server import ModelServer
from tests.support.server import write_files


@pytest.fixture(autouse=True)
def _plain_git(monkeypatch, tmp_path_factory):
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path_factory.mktemp("git") / "config"))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("GIT_TERMINAL_PROMPT", "0")


@pytest.fixture
def blobs(home):
    return FolderBlobs(home / "blobs")


@pytest.fixture
def open_library(blobs):
    """Each call stands for another process on the same data."""
    return lambda **settings: Library(blobs, read_settings(**settings))


@pytest.fixture
def library(open_library):
    return open_library()


@pytest.fixture
def repo(tmp_path):
    (tmp_path / "repo").mkdir()
    return tmp_path / "repo"


@pytest.fixture
def index_of(library, repo):
    return lambda files: library.refresh(str(write_files(repo, files)))


@pytest.fixture
def server():
    with ModelServer() as model:
        yield model


@pytest.fixture
def hosted(open_library, server):
    """Opens a library whose embeddings come from the scripted server."""
    return lambda model="scripted": open_library(**server.settings, embeddings=f"openai:{model}")
