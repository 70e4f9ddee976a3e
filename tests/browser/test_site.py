"""The static book, built afresh and opened from disk."""

import pytest
from playwright.sync_api import expect

from tests.notebook_text import LESSONS, PROJECTS, ROOT, alt_text, cells, each, pictures, prose
from tools import site
from tools.live_lab import chromium


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    assert site.build(folder) == 0
    return folder


@pytest.fixture(scope="module")
def page():
    with chromium() as browser:
        yield browser.new_page(viewport={"width": 390, "height": 800}, offline=True)


@each(LESSONS + PROJECTS)
def test_a_lesson_has_its_pictures_and_folded_hints_and_fits_a_phone(book, page, path):
    page.goto((book / path.relative_to(ROOT).with_suffix(".html")).as_uri())
    shown = page.locator(".cell_output img").evaluate_all(
        "images => images.filter(image => image.naturalWidth).map(image => image.alt)"
    )
    assert shown == [alt_text(cell) for cell in cells(path, "code") if pictures(cell)]
    expect(page.locator("article details:not([open])")).to_have_count(
        prose(path).count("<details>")
    )
    assert page.locator("article .math").count() > 0
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_search_finds_a_lesson(book, page):
    page.goto(f"{(book / 'search.html').as_uri()}?q=Challenger")
    expect(page.locator("#search-results")).to_contain_text("08 Fits you can trust")
