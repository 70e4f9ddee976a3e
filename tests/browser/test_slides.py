"""The slide decks, built afresh and shown from disk with no network."""

import re

import pytest

from log_odds.classroom.slides import command as log_odds_slides
from tests.notebook_text import LESSONS, each
from tools.live_lab import chromium

pytestmark = pytest.mark.xdist_group("slides")  # So that it is built once.

SCREENS = [{"width": 1280, "height": 720}, {"width": 1024, "height": 768}]
FAULTS = """() => {
  const slide = Reveal.getCurrentSlide(), stage = slide.getBoundingClientRect(), faults = [];
  const find = (fault, selector, isFaulty = () => true) => {
    if ([...slide.querySelectorAll(selector)].some(isFaulty)) faults.push(fault);
  };
  const box = element => element.getBoundingClientRect();
  find("overflow", ":scope > *, pre, table, mjx-container > svg", element => {
    const { left, right, top, bottom } = box(element);
    return left < 0 || right > innerWidth || top < Math.max(stage.top, 0)
      || bottom > Math.min(stage.bottom, innerHeight);
  });
  find("a printed table wraps", ".output pre", pre => {
    const rows = pre.textContent.split("\\n").length;
    return rows > 1 && pre.clientHeight > (rows + 1) * parseFloat(getComputedStyle(pre).lineHeight);
  });
  find("a figure did not load", "img", image => !image.naturalWidth);
  find("a figure is squeezed", "img", image => image.clientHeight < image.naturalHeight);
  // An unknown command is no error to MathJax, which draws it in red.
  find("bad TeX", "[data-mjx-error], mjx-container [fill=red]");
  find("raw TeX", "h2, div:not(.code, .output, .highlight)", e => /[$\\\\]/.test(e.textContent));
  find("a formula is missing", ".formula", formula => !formula.querySelector("svg path"));
  find("a formula is tiny", ".formula mjx-container > svg", svg =>
    box(svg).width / Reveal.getScale() < 0.55 * svg.width.baseVal.value);
  return faults.map(fault => `${slide.querySelector("h2").textContent}: ${fault}`);
}"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    built = tmp_path_factory.mktemp("built")
    log_odds_slides.main([str(built)])
    # A teacher carries the folder to another machine.
    return built.rename(built.with_name("on a stick"))


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser, folder):
    """Fails the test on a script's error, or a request that fails or leaves the folder."""
    page, requests, errors = browser.new_page(viewport=SCREENS[0], offline=True), [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("requestfailed", lambda request: errors.append(request.url))
    page.on("pageerror", lambda error: errors.append(error.message))
    yield page
    page.close()
    assert requests
    assert [url for url in requests if not url.startswith(f"{folder.as_uri()}/")] == []
    assert errors == []


@each(LESSONS[1:])
def test_the_arrow_keys_show_every_slide_whole_on_both_screens(folder, page, path):
    page.goto((folder / f"{path.stem}.html").as_uri())
    page.wait_for_function("Reveal.isReady()")
    page.evaluate("MathJax.startup.promise")
    places, faults = range(page.locator("section").count()), []
    walks = [("ArrowRight", places), ("ArrowLeft", reversed(places))]
    for screen, (key, order) in zip(SCREENS, walks, strict=True):
        page.set_viewport_size(screen)
        page.wait_for_function(f"Reveal.getScale() === {screen['width']} / 1280")
        for place in order:
            assert page.evaluate("Reveal.getIndices().h") == place
            faults += page.evaluate(FAULTS)
            page.keyboard.press(key)
    assert faults == []


def test_the_index_leads_to_a_deck_and_back(folder, page):
    page.goto((folder / "index.html").as_uri())
    page.get_by_role("link", name="04 Gradient descent").click()
    page.wait_for_url(re.compile("04_gradient_descent.html"))
    page.get_by_role("link", name="Log Odds").click()
    page.wait_for_url(re.compile("index.html"))


def test_each_library_comes_with_its_licence(folder):
    assert "Permission is hereby granted" in (folder / "reveal.js/LICENSE").read_text()
    assert "Apache License" in (folder / "mathjax/LICENSE").read_text()
