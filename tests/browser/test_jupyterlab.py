"""The lessons as a learner meets them. Set SCREENSHOTS to a folder to keep pictures of each."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from helpers._launcher import copy_course
from tests.notebook_text import LESSONS, cells, each, pictures
from tools.live_lab import command, live_lab

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    copy_course(folder)
    with live_lab(folder / "notebooks") as lab:
        yield lab


def photograph(element, name):
    if folder := os.environ.get("SCREENSHOTS"):
        element.screenshot(path=Path(folder) / f"{name}.png")


def move(page, control):
    if control.evaluate("element => element.tagName") == "TEXTAREA":
        control.fill("<b>Grazie</b> $mille$ 😀")
    else:
        at_start = float(control.get_attribute("aria-valuenow")) == float(
            control.get_attribute("aria-valuemin")
        )
        control.focus()
        page.keyboard.press("ArrowRight" if at_start else "ArrowLeft")


@each(LESSONS)
def test_a_lesson_opens_with_pictures_and_runs_with_live_widgets(lab, path):
    code = cells(path, "code")
    figures = sum(len(pictures(cell)) for cell in code)
    explorers = sum("explore." in cell.source for cell in code)
    with lab.open(path.name) as page:
        stills, live = page.locator(".jp-RenderedImage img"), page.locator("img.widget-image")
        expect(stills).to_have_count(figures)
        assert all(stills.evaluate_all("images => images.map(image => image.naturalWidth > 0)"))
        expect(page.locator(".jupyter-widgets")).to_have_count(0)
        expect(page.get_by_text("model not found")).to_have_count(0)
        expect(page.locator("mjx-merror")).to_have_count(0)

        command(page, "notebook:run-all-cells")
        expect(live).to_have_count(explorers)
        expect(stills).to_have_count(figures - explorers)
        expect(page.locator('[data-mime-type="application/vnd.jupyter.stderr"]')).to_have_count(0)
        for index, widget in enumerate(page.locator(".jp-OutputArea-output", has=live).all()):
            picture = widget.locator("img")
            controls = widget.locator(".noUi-handle, textarea").all()
            assert controls
            for control in controls:
                before = picture.screenshot()
                address = picture.get_attribute("src")
                move(page, control)
                expect(picture).not_to_have_attribute("src", address)
                assert picture.screenshot() != before
            photograph(page, f"{path.stem}-{index}")


def test_an_exercise_diagnoses_a_wrong_answer_and_passes_a_right_one(lab):
    with lab.open(LESSONS[2].name) as page:
        command(page, "notebook:run-all-cells")
        cell = page.locator(".jp-CodeCell", has_text="my_sigmoid")
        verdict = cell.locator(".jp-OutputArea-output")
        expect(verdict).to_contain_text("Not attempted.")
        for body, said in [
            ("1 / (1 + np.exp(-z))", "Likely cause: overflow"),
            ("'<b>$x$</b>'", "'<b>$x$</b>'"),
            ("logistic.sigmoid(z)", "Right."),
        ]:
            cell.locator(".cm-content").fill(
                f'my_sigmoid = lambda z: {body}\ncheck("sigmoid", my_sigmoid)'
            )
            page.keyboard.press("Control+Enter")
            expect(verdict).to_contain_text(said)
