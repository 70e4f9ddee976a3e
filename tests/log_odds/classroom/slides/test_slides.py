"""What goes on the slides, and how the command fails. These need neither npm nor a browser."""

import re
import sys

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from log_odds.classroom.slides import command as log_odds_slides
from tests.notebook_text import LESSONS, alt_text, code_and_output, each
from tests.quoted_numbers import quoted_in, unsupported

PROSE = """See [lesson 01](01_which_side.ipynb) first. Then stop.

$$a = 1.$$

$$b = 2.$$

- one
- two

| x |
|---|
| 1 |

After."""
CODE = "def f():\n    x = 1  # Why.\n    y = 2\n    return x"


@pytest.fixture(scope="module")
def pages():
    return {
        name: BeautifulSoup(text, "html.parser") for name, text in log_odds_slides.pages().items()
    }


def marked_cells(path):
    return [cell for cell in nbformat.read(path, as_version=4).cells if "slides" in cell.metadata]


@each(LESSONS[1:])
def test_a_deck_is_short_and_runs_from_a_question_to_the_recap(pages, path):
    slides = pages[f"{path.stem}.html"].select("section")
    assert 7 <= len(slides) <= 12
    assert slides[0].h1.text.startswith(f"Log Odds{path.name[:2]} ")
    assert slides[0].h2.text.endswith("?")
    assert slides[-1].h2.text.startswith("Recap")
    for slide in slides:
        assert slide.h2.find_next_sibling(), f"nothing under {slide.h2.text!r}"
        assert len(slide.text.split()) <= 100, slide.h2.text


@each(LESSONS[1:])
def test_a_caption_says_what_is_printed_before_it_is_shown(pages, path):
    bare = [
        slide.h2.text
        for slide in pages[f"{path.stem}.html"].select("section:has(.output)")
        if not slide.select_one(".output").find_previous_sibling(class_="caption")
    ]
    assert bare == []


def test_the_slide_that_first_names_the_auc_says_what_it_is(pages):
    slides = pages["09_probability_to_decision.html"].select("section")
    assert "area under" in next(slide.text for slide in slides if "AUC" in slide.text)


@each(LESSONS[1:])
def test_figures_keep_their_alt_text(pages, path):
    figures = [
        alt_text(cell)
        for cell in marked_cells(path)
        if any("figure" in entry["show"] for entry in cell.metadata.slides)
    ]
    assert figures
    assert [image["alt"] for image in pages[f"{path.stem}.html"].select("img")] == figures


@each(LESSONS[1:])
def test_headlines_and_captions_quote_true_decimals_and_no_exercise_is_shown(pages, path):
    page = pages[f"{path.stem}.html"]
    words = "\n".join(line.text for line in page.select("h2, .caption"))
    decimals = [number for number in quoted_in(words) if "." in number]
    assert unsupported(decimals, code_and_output(path)) == []
    assert not page.select("details")
    for cell in marked_cells(path):
        assert not re.search(r"\bcheck\(|^### Exercise", cell.source)


def test_the_index_lists_every_deck_and_no_page_names_another_host(pages):
    links = [link["href"] for link in pages["index.html"].select("a")]
    assert links == [f"{path.stem}.html" for path in LESSONS[1:]]
    assert [name for name, page in pages.items() if re.search(r"https?:", str(page))] == []


def deck_of(folder, cell, **metadata):
    cell.id = "chosen"
    cell.metadata.update({"slideshow": {"slide_type": "slide"}} | metadata)
    path = folder / "01_trial.ipynb"
    nbformat.write(new_notebook(cells=[new_markdown_cell("# 01 Trial"), cell]), path)
    return log_odds_slides.deck(path)


def cell_for(wanted):
    if wanted.startswith(("code", "output")):
        return new_code_cell(CODE, outputs=[new_output("stream", text="a 1\nb 2\nc 3\n")])
    return new_markdown_cell(PROSE)


@pytest.mark.parametrize(
    ("wanted", "shown"),
    [
        ("text: See ... first.", "See lesson 01 first."),
        ("caption: Its own words: these.", "Its own words: these."),
        ("formula", "$$a = 1$$"),
        ("formula: b =", "$$b = 2$$"),
        ("list", "- one\n- two\n"),
        ("table", "| x |\n|---|\n| 1 |\n"),
        ("code: = 1 ... y", "x = 1\ny = 2"),
        ("output", "a 1\nb 2\nc 3"),
        ("output: 2", "b 2"),
    ],
)
def test_a_piece_is_taken_from_its_cell(tmp_path, wanted, shown):
    deck = deck_of(tmp_path, cell_for(wanted), slides=[{"headline": "Point", "show": [wanted]}])
    assert [cell.source for cell in deck.cells] == ["Point", shown]


@pytest.mark.parametrize(
    "wanted", ["figure", "formula: c =", "text: See ... gone", "output: 4", "code: z", "picture"]
)
def test_a_piece_that_has_gone_is_named_with_its_cell(tmp_path, wanted):
    with pytest.raises(ValueError, match=re.escape(f"cell chosen: it has no {wanted!r}")):
        deck_of(tmp_path, cell_for(wanted), slides=[{"headline": "Point", "show": [wanted]}])


def test_half_marked_and_unmarked_lessons_are_refused(tmp_path):
    with pytest.raises(ValueError, match='has no "slides"'):
        deck_of(tmp_path, new_markdown_cell(PROSE))
    with pytest.raises(ValueError, match="no cell that is marked"):
        deck_of(tmp_path, new_markdown_cell(PROSE), slideshow={"slide_type": "skip"})


@pytest.fixture
def complaint(tmp_path, monkeypatch, capsys):
    """Runs the command with nothing on PATH but `tmp_path`, and returns its one line of error."""
    monkeypatch.setenv("PATH", str(tmp_path))

    def run(folder):
        with pytest.raises(SystemExit, match="1"):
            log_odds_slides.main([str(folder)])
        (line,) = capsys.readouterr().err.splitlines()
        return line

    return run


def test_a_missing_npm_is_explained(tmp_path, complaint):
    assert "Install Node.js" in complaint(tmp_path / "slides")
    assert not (tmp_path / "slides").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in for npm is a shell script")
def test_a_failed_fetch_is_explained(tmp_path, complaint):
    npm = tmp_path / "npm"
    npm.write_text("#!/bin/sh\necho 'npm error code ENOTFOUND\nnpm error network' >&2\nexit 1\n")
    npm.chmod(0o755)
    assert re.search(r"could not fetch reveal.*\(ENOTFOUND\)", complaint(tmp_path / "slides"))
    assert not (tmp_path / "slides").exists()


@pytest.mark.parametrize("name", [".", "index.html"])
def test_nothing_is_overwritten(tmp_path, complaint, name):
    mine = tmp_path / "index.html"
    mine.write_text("mine")
    assert "Name a new or empty folder" in complaint(tmp_path / name)
    assert list(tmp_path.iterdir()) == [mine]
    assert mine.read_text() == "mine"
