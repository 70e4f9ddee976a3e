import pytest

from tools.site import Repository
from tools.site._build import write_copies


@pytest.fixture(scope="package")
def book(tmp_path_factory):
    folder = tmp_path_factory.mktemp("book")
    write_copies(folder, Repository("OWNER/REPOSITORY"))
    return folder
