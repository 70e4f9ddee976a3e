import pytest

from tests.releases.release import install


@pytest.fixture(scope="session")
def release(tmp_path_factory):
    return install(tmp_path_factory.mktemp("release"))
