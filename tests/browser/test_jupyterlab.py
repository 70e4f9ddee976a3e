"""The lessons as a learner meets them. Set SCREENSHOTS to a folder to keep pictures of each."""

import os
import re
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from helpers.classroom._folder import update_folder
from tests.notebook_text import LESSONS, PROJECTS, cells, each, pictures
from tests.solved_projects import solved
from tools.live_lab import command, live_lab
from tools.refresh import solution_to

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    update_folder(folder)
    for path in PROJECTS:
        nbformat.write(solved(path), folder / "notebooks/projects" / f"solved_{path.name}")
    with live_lab(folder) as lab:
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
    with lab.open(f"notebooks/{path.name}") as page:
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
    with lab.open(f"notebooks/{LESSONS[2].name}") as page:
        command(page, "notebook:run-all-cells")
        cell = page.locator(".jp-CodeCell", has_text='check("doubt"')
        verdict = cell.locator(".jp-OutputArea-output")
        expect(verdict).to_contain_text("Not attempted.")
        for body, said in [
            ("np.exp(-np.abs(z))", "Likely cause: those are the odds"),
            ("exit()", "SystemExit"),
            ("max(n for n in iter(int, 1))", "stopped after 8 seconds"),
            ("'<b>$x$</b>'", "'<b>$x$</b>'"),
            ("1 / (1 + np.exp(np.abs(z)))", "Right."),
        ]:
            cell.locator(".cm-content").fill(f'doubt = lambda z: {body}\ncheck("doubt", doubt)')
            page.keyboard.press("Control+Enter")
            expect(verdict).to_contain_text(said)


@each(PROJECTS)
def test_a_project_with_its_answers_filled_in_draws_every_figure(lab, path):
    figures = sum(len(pictures(cell)) for cell in cells(solution_to(path), "code"))
    with lab.open(f"notebooks/projects/solved_{path.name}") as page:
        outputs = page.locator(".jp-OutputArea-output")
        expect(outputs.filter(has_text="Waiting.").first).to_be_visible()
        command(page, "notebook:run-all-cells")
        expect(page.locator(".jp-RenderedImage img")).to_have_count(figures)
        expect(outputs.filter(has_text=re.compile("Waiting|Wrong|Not attempted"))).to_have_count(0)
        expect(page.locator('[data-mime-type="application/vnd.jupyter.stderr"]')).to_have_count(0)
        expect(page.locator("mjx-merror")).to_have_count(0)


def test_the_troubleshooting_page_opens_as_a_page(lab):
    with lab.open(f"notebooks/{LESSONS[0].name}") as page:
        page.get_by_role("link", name="When it goes wrong").click()
        expect(page.get_by_role("heading", name="lbfgs failed to converge")).to_be_attached()
        command(page, "application:close")  # Back to the notebook, whose kernel is to be stopped.
