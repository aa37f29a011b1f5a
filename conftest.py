import pytest


@pytest.fixture(scope="session", autouse=True)
def cache_home(tmp_path_factory):
    """Keeps head starts out of the real home folder."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield
