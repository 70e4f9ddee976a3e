"""Doing the exercises on a page, as a reader does."""

import json
import subprocess
import sys
from pathlib import Path

import nbformat
import pandas as pd
import pytest
from playwright.sync_api import expect

from log_odds.classroom.course.cells import passed_in
from tests.browser.site.reader import DESKTOP, PHONE
from tools.submissions import lesson_called, right_cells

pytestmark = pytest.mark.xdist_group("site")

LESSON = "notebooks/02_score_to_probability.html"
RIGHT = right_cells("02")
MARKUP = "<img src=x onerror=alert(1)> $x$ \\(y\\)"


class Exercise:
    def __init__(self, page, name):
        self.page = page
        self.group = page.locator(f".exercise[data-name={name}]")
        self.box = self.group.get_by_role("textbox")
        self.result = self.group.locator(".result")
        self.state = self.group.locator(".state")

    @property
    def text(self):
        return self.box.evaluate(
            "box => box.value ?? [...box.children].map(line => line.textContent).join('\\n')"
        )

    def write(self, code):
        self.box.tap()
        expect(self.group.locator(".cm-focused")).to_be_visible()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(code)

    def press(self, name):
        self.group.get_by_role("button", name=name).tap()

    def check(self, code=None):
        if code is not None:
            self.write(code)
        self.press("Check")
        expect(self.result.locator(".verdict").first).to_be_visible()
        expect(self.group.get_by_role("button", name="Check")).to_be_visible()
        return self.result.inner_text()


def passes_shown(page, lesson="02 From score"):
    return page.locator(".bd-links a", has_text=lesson).locator(".passes")


def test_a_reader_on_a_phone_errs_passes_comes_back_and_hands_in(reader, tmp_path):
    page = reader.open(LESSON)
    doubt, by_hand = Exercise(page, "doubt"), Exercise(page, "log_odds_by_hand")
    doubt.press("Check")
    expect(doubt.group.get_by_role("progressbar")).to_be_visible()
    expect(doubt.result).to_contain_text("Not attempted.")

    said = doubt.check("print(X.shape, sigmoid(0))\ndef doubt(z):\n    return 1 / 0\n\ndoubt(1)")
    assert said.startswith("(10, 2) 0.5")
    assert "Line 3 of your answer:\n    return 1 / 0\nZeroDivisionError" in said
    assert "Line 2 of your answer" in doubt.check("z = 1\nz = = 2")
    assert "never called check" in doubt.check("z = 1")
    assert "uses plots, which this page lacks" in doubt.check("plots.curves")
    said = doubt.check(f"print(r'{MARKUP}')\ndoubt = lambda z: r'{MARKUP}'\ncheck('doubt', doubt)")
    assert said.count(MARKUP[:30]) == 2
    assert doubt.result.locator("img, mjx-container").count() == 0
    said = doubt.check("doubt = lambda z: np.exp(-abs(z))\ncheck('doubt', doubt)")
    assert "Likely cause: those are the odds" in said
    assert "Right." in doubt.check(RIGHT["log_odds_by_hand"])
    expect(doubt.state).to_be_empty()  # That was another exercise's check.

    assert "Right." in by_hand.check("least = lambda z: -abs(z)\n" + RIGHT["log_odds_by_hand"])
    assert "Right." in doubt.check("doubt = lambda z: sigmoid(least(z))\ncheck('doubt', doubt)")
    expect(doubt.state).to_have_text("✓ Passed")
    by_hand.write("least = (")
    expect(by_hand.result).to_contain_text("From before your last edit", use_inner_text=True)
    expect(doubt.state).to_be_empty()
    assert "your answer to “Exercise 1: log-odds by hand”, which has an error" in doubt.check()
    assert "Right." in by_hand.check(RIGHT["log_odds_by_hand"])
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert "Wrong." in doubt.check("doubt = abs  # 'A' 1\ncheck('doubt', doubt)")
    assert reader.serious_findings() == []
    reader.darken()
    assert reader.serious_findings() == []
    assert "Right." in doubt.check(RIGHT["doubt"])
    Exercise(page, "add_evidence").write("# é, unfinished")

    page = reader.open("index.html")
    expect(page.locator("article .passes:visible")).to_have_text(["2 of 4 passed"])
    reader.open(LESSON)
    expect(passes_shown(page)).to_have_text("2 of 4 passed")
    expect(doubt.state).to_have_text("✓ Passed")
    assert doubt.text == RIGHT["doubt"]

    with page.expect_download() as download:
        page.get_by_role("button", name="Download with my answers").last.tap()
    download.value.save_as(handed_in := tmp_path / "in/reader" / download.value.suggested_filename)
    notebook = nbformat.read(handed_in, as_version=4)
    nbformat.validate(notebook)
    assert "# é, unfinished" in [cell.source for cell in notebook.cells]
    assert passed_in(notebook.cells) == {"doubt", "log_odds_by_hand"}
    grade = Path(sys.executable).with_name("log-odds-grade")
    subprocess.run([grade, "in", "--only", "02"], cwd=tmp_path, check=True)
    marks = pd.read_csv(tmp_path / "grades.csv", keep_default_na=False, index_col=0).loc["reader"]
    assert marks[[*RIGHT, "notes"]].tolist() == [1, 0, 1, 0, ""]


def test_by_keyboard_alone_a_project_builds_on_itself_and_survives_an_endless_loop(reader):
    page = reader.page
    page.clock.install()
    reader.resize(DESKTOP)
    reader.open("notebooks/projects/1_logistic_regression.html")
    first, second = Exercise(page, "logistic_probabilities"), Exercise(page, "logistic_loss")
    keys, focused = page.keyboard, page.locator(":focus")

    def tab_to(place):
        for _ in range(12):
            if place.evaluate("place => place.contains(document.activeElement)"):
                return expect(place.locator(".cm-focused")).to_be_visible()
            keys.press("Tab")
        raise AssertionError("Tab did not get there.")

    page.locator("summary", has_text="Hint").first.focus()
    tab_to(first.group)
    keys.press("ControlOrMeta+a")
    keys.type("def probabilities(X, w, b):\nprint('round')\nwhile True:\npass\n")
    keys.press("Backspace")
    keys.press("Backspace")
    keys.type("check('logistic_probabilities', probabilities)")
    assert "\n    while True:\n        pass\ncheck(" in first.text
    keys.press("Shift+Enter")
    expect(first.result).to_contain_text("round")
    page.clock.fast_forward(15_000)
    expect(first.result).to_contain_text("Wrong. Your code was stopped after 15 seconds.")

    keys.press("Tab")
    expect(focused).to_have_text("Check")
    keys.press("Enter")
    expect(first.result).to_contain_text("round")
    expect(focused).to_have_text("Stop")
    page.clock.fast_forward(1_000)
    keys.press("Enter")
    expect(first.result).to_contain_text("Stopped.")
    keys.press("Shift+Tab")
    keys.press("ControlOrMeta+a")
    keys.insert_text("def probabilities(X, w, b):\n    return np.full(len(X), 0.5)")

    tab_to(second.group)
    keys.press("ControlOrMeta+a")
    loss = "def loss(X, y, w, b, weight_decay):\n    return probabilities(X, w, b).mean()"
    keys.insert_text(f"{loss}\ncheck('logistic_loss', loss)")
    keys.press("ControlOrMeta+Enter")
    expect(second.result).to_contain_text("It uses probabilities, which does not pass milestone 1")
    keys.press("Shift+Tab")
    expect(second.group.locator(":focus")).to_have_count(0)


def test_what_was_stored_in_format_1_opens_and_starting_again_loses_nothing(reader):
    page = reader.open(LESSON)
    record = {"source": "mine = 1", "passed": "mine = 1", "verdict": "Right. That is the value."}
    page.evaluate("record => localStorage['log-odds/1/doubt'] = record", json.dumps(record))
    page.evaluate("localStorage['log-odds/1/add_evidence'] = '{damaged'")
    reader.open(LESSON)
    doubt = Exercise(page, "doubt")
    expect(doubt.state).to_have_text("✓ Passed")
    assert "return ..." in Exercise(page, "add_evidence").text

    doubt.press("Start again")
    assert "return ..." in doubt.text
    expect(passes_shown(page)).to_be_empty()
    doubt.write("mine = 'another try'")
    doubt.press("Start again")
    reader.open(LESSON)
    doubt.press("Bring my answer back")
    assert doubt.text == "mine = 'another try'"
    doubt.press("Bring my answer back")
    assert doubt.text == "mine = 1"
    expect(passes_shown(page)).to_have_text("1 of 4 passed")

    with page.context.new_page() as other_tab:
        other_tab.goto(page.url)
        Exercise(other_tab, "doubt").write("mine = 2")
    expect(doubt.box).to_have_value("mine = 2")
    expect(doubt.state).to_be_empty()  # A pass is for the text that earned it.


def test_a_browser_that_keeps_nothing_says_so_and_the_answer_can_still_be_downloaded(reader):
    doubt = Exercise(page := reader.open(LESSON), "doubt")
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    doubt.write("mine = 1")
    expect(doubt.state).to_contain_text("not keeping your answers")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download with my answers").first.tap()
    assert '"mine = 1"' in download.value.path().read_text(encoding="utf-8")


def test_if_python_cannot_be_fetched_it_says_so_and_can_try_again(library, book):
    phone, url, _ = library
    with phone.browser.new_context(has_touch=True) as uncached:
        page = uncached.new_page()
        page.goto(f"{url}notebooks/00_start_here.html")
        warm_up = Exercise(page, "warm_up")
        uncached.route("**/*.wasm", lambda route: route.abort())
        assert "Python could not be fetched" in warm_up.check(right_cells("00")["warm_up"])
        uncached.unroute("**/*.wasm")
        assert "Right." in warm_up.check()


def test_reading_fetches_no_python_and_little_else(reader, book):
    asked = []
    reader.page.on("request", lambda request: asked.append(request.url))
    page = reader.open("notebooks/07_language_identifier.html")
    page.locator(".exercise").last.scroll_into_view_if_needed()
    assert [url for url in asked if "/practice/" in url] == []
    shared = sum(path.stat().st_size for path in book.glob("_static/practice.*"))
    described = len(page.locator("#practice").text_content().encode())
    assert 10_000 < shared + described < 60_000


def test_an_exercise_that_needs_more_says_so_and_links_to_a_running_copy(reader):
    page = reader.open("notebooks/05_keras.html")
    notes = page.locator(".way-to-run")
    expect(notes).to_contain_text(["needs more than NumPy"] * 2)
    assert notes.count() + page.locator(".exercise").count() == len(lesson_called("05").exercises)
    assert notes.first.get_by_role("link").get_attribute("href").endswith("05_keras.ipynb")


@pytest.mark.parametrize("scripts", [True, False], ids=["from a folder", "with scripts off"])
def test_where_python_cannot_start_the_page_reads_as_ever_and_says_how(library, book, scripts):
    phone, url, _ = library
    with phone.browser.new_page(java_script_enabled=scripts, viewport=PHONE) as page:
        page.goto((book / LESSON).as_uri() if scripts else url + LESSON)
        expect(page.locator(".cell_input", has_text='check("doubt", doubt)')).to_be_visible()
        expect(page.locator(".way-to-run")).to_contain_text(["a running copy"] * 4)
        expect(page.locator(".exercise")).to_have_count(0)
        page.get_by_text("It doubles the odds.").click()
        expect(page.locator(".option[open]")).to_contain_text("Right.")


def test_a_question_marks_one_choice_at_a_time_and_keeps_it(reader):
    page = reader.open(LESSON)
    chosen = page.locator(".option[open]")
    page.get_by_text("It doubles the probability.").tap()
    expect(chosen.locator("p")).to_contain_text("Wrong. A probability of 0.6 cannot double.")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(chosen).to_contain_text(["B. It doubles the odds."])
    page.get_by_text("It can hardly tell").tap()
    expect(chosen).to_have_count(2)
    page.wait_for_function("Object.values(localStorage).join().split('chosen').length == 3")
    reader.open(LESSON)
    expect(chosen).to_contain_text(["Right.", "Wrong."])
    assert reader.serious_findings() == []
