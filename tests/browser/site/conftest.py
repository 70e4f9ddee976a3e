import os
from pathlib import Path

import pytest

from tests.browser.site.reader import PHONE, REPOSITORY, Reader, axe_core, serving
from tools import site
from tools.live_lab import chromium


@pytest.fixture(scope="package")
def book(tmp_path_factory):
    """Set BOOK to the folder of a book for OWNER/REPOSITORY, to save building it at each run."""
    if built := os.environ.get("BOOK"):
        return Path(built).resolve()
    folder = tmp_path_factory.mktemp("site") / "book"
    assert site.build(folder, REPOSITORY) == 0
    return folder


@pytest.fixture(scope="package")
def library(book):
    with serving(book) as url, chromium() as browser:
        phone = browser.new_context(viewport=PHONE, has_touch=True, reduced_motion="reduce")
        yield phone, url, axe_core()


@pytest.fixture
def reader(library):
    reader = Reader(*library)
    yield reader
    if reader.page.url.startswith(reader.url):
        reader.page.evaluate("localStorage.clear()")
    reader.page.close()
    assert reader.faults == []
