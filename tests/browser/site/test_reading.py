"""The static book, built afresh and read in a browser."""

import ast
import json
import os
import re
import subprocess
import sys
from functools import cache
from urllib.parse import unquote, urlsplit

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from tests.browser.site.reader import DESKTOP, PHONE, REPOSITORY, page_of
from tests.notebook_text import (
    ALL_NOTEBOOKS,
    LESSONS,
    PROJECTS,
    ROOT,
    alt_text,
    cells,
    pictures,
    prose,
)

pytestmark = pytest.mark.xdist_group("site")  # So that it is built once.

LESSON = "notebooks/03_likelihood_to_loss.html"


NOTEBOOKS = {page_of(path): path for path in ALL_NOTEBOOKS}
TAUGHT = [page_of(path) for path in LESSONS + PROJECTS]
DOCUMENTS = [page_of(path) for path in sorted([*ROOT.glob("docs/*.md"), *ROOT.glob("data/*.md")])]
PAGES = ["index.html", "solutions.html", *NOTEBOOKS, *DOCUMENTS]
# axe takes seconds on a long page, and these have one of everything between them.
AUDITED = [
    *("index.html", "docs/helpers.html", "notebooks/00_start_here.html", LESSON),
    *("notebooks/12_your_own_data.html", "notebooks/projects/2_federalist.html"),
    "notebooks/solutions/04_gradient_descent.html",
]

# Whatever hides some of its width, and whether it says so and can be reached by keyboard.
OVERFLOWING = """() => [...document.querySelectorAll("main, main :not(svg *, mjx-assistive-mml *)")]
    .filter(box => box.scrollWidth > box.clientWidth + 1 && box.clientWidth > 1)
    .filter(box => getComputedStyle(box).overflowX != "visible")
    .map(box => ({
        text: `${box.tagName} ${box.textContent.trim().slice(0, 60)}`,
        formula: Boolean(box.closest(".math")),
        cued: box.tabIndex == 0 && Boolean(
            box.nextElementSibling?.matches(".scroll-cue") && box.nextElementSibling.offsetHeight),
    }))"""


@cache
def parsed(path):
    return BeautifulSoup(path.read_bytes(), "html.parser")


def page_width(page):
    return page.evaluate("document.documentElement.scrollWidth")


@pytest.mark.parametrize("name", PAGES)
def test_a_page_is_whole_and_fits_a_phone_and_a_desktop(reader, name):
    page = reader.open(name)
    assert page.locator("article .math:not(:has(svg)), [data-mjx-error]").count() == 0
    if path := NOTEBOOKS.get(name):
        shown = page.locator(".cell_output img").evaluate_all(
            "images => images.filter(image => image.naturalWidth).map(image => image.alt)"
        )
        assert shown == [alt_text(cell) for cell in cells(path, "code") if pictures(cell)]
        assert page.locator(".cell_output button.enlarge").count() == len(shown)
        assert page.locator("article details:not([open])").count() == prose(path).count("<details>")
        has_formulas = "$" in re.sub(r"`.*?`", "", prose(path))
        assert (page.locator("article .math svg").count() > 0) == has_formulas

    page.locator("article details:not(.option), .option.wrong").evaluate_all(
        "all => all.forEach(fold => { fold.removeAttribute('name'); fold.open = true })"
    )
    reader.settle()
    assert page_width(page) <= PHONE["width"]
    scrolling = page.evaluate(OVERFLOWING)
    assert [box for box in scrolling if not box["cued"]] == []
    if name in TAUGHT:
        assert [box for box in scrolling if box["formula"]] == []

    reader.resize(DESKTOP)
    assert page_width(page) <= DESKTOP["width"]
    assert page.evaluate(OVERFLOWING) == []
    assert page.locator(".scroll-cue").count() == 0


def test_with_the_sidebar_hidden_the_text_widens_and_stays_on_the_screen(reader):
    page = reader.open(LESSON)
    article = page.locator("article")
    for width in [1000, 1200, 1366, 1440, 1920]:
        reader.resize({"width": width, "height": 800})
        boxes = []
        for _ in ["hide", "show"]:
            page.locator(".primary-toggle:visible").dispatch_event("click")
            reader.settle()
            page.wait_for_function("!document.getAnimations().length")
            boxes.append(article.bounding_box())
        wide, narrow = boxes
        assert 0 <= wide["x"] < narrow["x"], width
        assert narrow["width"] < wide["width"] <= width - wide["x"], width


def test_a_formula_that_cannot_fit_says_that_it_scrolls(reader):
    page = reader.open(LESSON)
    reader.resize({"width": 220, "height": 800})
    formulas = [box for box in page.evaluate(OVERFLOWING) if box["formula"]]
    assert formulas and all(box["cued"] for box in formulas)


@pytest.mark.parametrize("name", AUDITED)
def test_axe_finds_nothing_serious_on_a_light_phone_or_a_dark_desktop(reader, name):
    reader.open(name)
    assert reader.serious_findings() == []
    reader.resize(DESKTOP)
    reader.darken()
    assert reader.serious_findings() == []


@pytest.mark.parametrize("lesson", ["03", "04", "08"])
def test_the_widest_figure_opens_at_full_size(reader, lesson):
    page = reader.open(next(name for name in TAUGHT if f"/{lesson}_" in name))
    widths = page.locator("article img").evaluate_all("all => all.map(one => one.naturalWidth)")
    figure = page.locator(".enlarge").nth(widths.index(max(widths)))
    figure.tap()
    viewer = page.get_by_role("dialog", name="Figure at full size")
    expect(viewer.locator(".scroll-cue")).to_be_in_viewport()
    assert viewer.locator("img").bounding_box()["width"] == max(widths) > 2 * PHONE["width"]
    assert reader.serious_findings() == []
    viewer.get_by_role("button", name="Close").tap()
    expect(viewer).to_be_hidden()
    expect(figure).to_be_in_viewport()
    page.keyboard.press("Enter")
    expect(viewer).to_be_visible()


def test_contents_lists_the_exercises_and_closes_on_the_one_chosen(reader):
    page = reader.open(LESSON)
    page.locator(".secondary-toggle").tap()
    drawer = page.locator("#pst-secondary-sidebar-modal")
    exercises = drawer.get_by_role("link", name=re.compile(r"^Exercise \d"))
    expect(exercises).to_have_count(prose(NOTEBOOKS[LESSON]).count("### Exercise"))
    exercises.nth(2).tap()
    expect(drawer).to_be_hidden()
    expect(page.get_by_role("heading", name="Exercise 3")).to_be_in_viewport()


def test_a_project_does_not_tell_its_reader_to_run_a_cell_that_cannot_be_run(book):
    text = parsed(book / "notebooks/projects/1_logistic_regression.html").article.get_text()
    assert "shows only in a running copy" in text
    assert "Run it again when" not in text


def test_a_lesson_has_one_previous_and_one_next(book):
    foot = parsed(book / LESSON).main.get_text()
    assert re.findall(r"(?im)\b(previous|next)(?::|$)", foot) == ["Previous", "Next"]


def test_lesson_00_leads_to_a_running_copy_before_it_says_which_keys_to_press(reader):
    page = reader.open("notebooks/00_start_here.html")
    text = page.locator("article").inner_text()
    assert text.index("running copy") < text.index("Run the cells in order")
    page.get_by_role("link", name="install the course").tap()
    expect(page.get_by_text("pip install -r requirements.txt")).to_be_in_viewport()


def test_a_lesson_can_be_launched_and_downloaded(reader):
    page, notebook = reader.open(LESSON), "notebooks/03_likelihood_to_loss.ipynb"
    expect(page.get_by_role("link", name="Open in Binder")).to_have_attribute(
        "href", f"https://mybinder.org/v2/gh/OWNER/REPOSITORY/HEAD?urlpath=lab/tree/{notebook}"
    )
    expect(page.get_by_role("link", name="Open in Colab")).to_have_attribute(
        "href",
        f"https://colab.research.google.com/github/OWNER/REPOSITORY/blob/colab-copies/{notebook}",
    )
    with page.expect_download() as download:
        page.locator(".launch").get_by_text("Download").tap()
    assert download.value.suggested_filename == "03_likelihood_to_loss.ipynb"
    assert json.loads(download.value.path().read_bytes())["cells"][0]["id"] == "set-up"


def test_the_first_cell_of_a_colab_copy_is_python_that_installs_the_encoders_runtime(book):
    copy = json.loads((book / "colab/notebooks/17_meaning_as_features.ipynb").read_bytes())
    nodes = ast.walk(ast.parse("".join(copy["cells"][0]["source"])))
    assert any(str(getattr(node, "value", "")).startswith("onnxruntime") for node in nodes)


def dead_links(book):
    """An address in the repository is followed to the file that the repository would serve."""
    mirrors = {
        REPOSITORY.colab(""): book / "colab",
        REPOSITORY.binder(""): ROOT,
        REPOSITORY.page(""): ROOT,
    }
    for path in book.rglob("*.html"):
        if "_static" in path.parts:
            continue
        for tag in parsed(path).select("[href], [src]"):
            address = tag.get("href", tag.get("src"))
            link = urlsplit(address)
            target = (path.parent / unquote(link.path)).resolve() if link.path else path
            if link.scheme:
                start = next(filter(address.startswith, mirrors), None)
                alive = (mirrors[start] / address.removeprefix(start)).is_file() if start else True
                alive &= tag.name == "a"
            else:
                alive = target.is_file() and target.is_relative_to(book)
                alive = alive and (not link.fragment or unquote(link.fragment) in ids_in(target))
            if not alive:
                yield path.name, address


@cache
def ids_in(path):
    return {tag["id"] for tag in parsed(path).select("[id]")}


def test_no_link_is_dead(book):
    assert list(dead_links(book)) == []


@pytest.mark.parametrize(
    ("word", "lesson"), [("Challenger", 8), ("sigmoid", 2), ("margin", 3), ("likelihood", 3)]
)
def test_search_quotes_lessons_with_no_tex_and_no_solutions(reader, word, lesson):
    page = reader.open(f"search.html?q={word}")
    expect(page.locator(".search-summary")).to_contain_text("Search finished", timeout=30_000)
    results = page.locator("ul.search li")
    expect(results.locator(".context")).to_have_count(results.count(), timeout=30_000)
    text = page.locator("ul.search").inner_text()
    assert results.locator(f"a[href*={LESSONS[lesson].stem!r}]").count() > 0
    assert re.findall(r".{0,20}(?:\\[a-z([]{2,}|\\[([]|\$).{0,20}", text) == []
    assert results.locator("a[href*=solutions]").count() == 0
    if word == "Challenger":
        assert reader.serious_findings() == []


def results_of(reader, query):
    page = reader.open(f"search.html?q={query}")
    expect(page.locator(".search-summary")).to_contain_text(re.compile("finished|did not match"))
    return page.locator("ul.search li > a").all_inner_texts()


def test_search_finds_quotes_and_marks_regularisation_when_asked_for_regularization(reader):
    found = results_of(reader, "regularisation")
    assert results_of(reader, "Regularization") == found
    lesson = reader.page.locator("ul.search li", has_text="08 Fits you can trust")
    expect(lesson.locator(".context .highlighted").first).to_have_text("regularisation")


def test_search_quotes_code_that_is_spelt_the_american_way(reader):
    results_of(reader, "TableVectorizer")
    lesson = reader.page.locator("ul.search li", has_text="12 Your own data")
    expect(lesson.locator(".context")).to_contain_text("TableVectorizer")


def test_either_spelling_finds_the_same_pages(reader):
    pairs = [
        *("optimiser optimizer", "standardising standardizing", "analysed analyzed"),
        *("tumours tumors", "neighbourhood neighborhood", "centred centered", "grey gray"),
        *("millimetres millimeters", "offence offense", "labelled labeled"),
    ]
    results_of(reader, "grey")  # Loads the index, which is then asked without drawing the results.
    search = "query => Search._performSearch(...Search._parseQuery(query)).map(hit => hit[0])"
    for pair in pairs:
        british, american = (reader.page.evaluate(search, word) for word in pair.split())
        assert british == american != [], pair


def test_search_does_not_find_tex(reader):
    page = reader.open("search.html?q=mathbf")
    expect(page.locator(".search-summary")).to_contain_text("did not match")


def test_a_lesson_prints_dark_on_white_with_nothing_cut_off_and_no_controls(reader):
    page = reader.open("notebooks/12_your_own_data.html")
    reader.darken()
    page.evaluate("""addEventListener("beforeprint", () => {
        window.ink = getComputedStyle(document.querySelector("article p")).color })""")
    assert page.pdf(format="A4").startswith(b"%PDF")
    assert max(map(int, re.findall(r"\d+", page.evaluate("ink")))) < 80
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")

    page.emulate_media(media="print")
    reader.resize({"width": 680, "height": 980})  # A4, less the margins.
    assert page.evaluate(OVERFLOWING) == []
    assert page_width(page) <= 680
    expect(page.locator("h1:visible")).to_have_count(1)
    for control in ["nav", "details:not(.option)", ".exercise button", ".enlarge span"]:
        expect(page.locator(f"{control}:visible")).to_have_count(0)


def test_the_command_builds_from_mathjax_with_no_npm_and_no_repository(book, library, tmp_path):
    settings = {"PATH": "", "MATHJAX": str(book / "_static/tex-svg-full.js"), "BOOK_REPOSITORY": ""}
    command = [sys.executable, "-m", "tools.site", tmp_path]
    subprocess.run(command, cwd=ROOT, env=os.environ | settings, check=True)
    assert list(dead_links(tmp_path)) == []
    assert not (tmp_path / "colab").exists()
    assert "Do this exercise in" in parsed(tmp_path / LESSON).select_one(".way-to-run").text
    for name in ["index.html", *NOTEBOOKS]:
        links = [link["href"] for link in parsed(tmp_path / name).select("a[href]")]
        assert not re.search("mybinder|colab.research|OWNER", " ".join(links))
        assert any(link.endswith((".ipynb", ".zip")) for link in links)

    page = library[0].browser.new_page(offline=True)
    page.goto((tmp_path / LESSON).as_uri())
    expect(page.locator("article .math svg").first).to_be_visible()
    page.goto(f"{(tmp_path / 'search.html').as_uri()}?q=Challenger")
    expect(page.locator("#search-results")).to_contain_text("08 Fits you can trust")
