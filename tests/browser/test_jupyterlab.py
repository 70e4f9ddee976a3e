"""The lessons as a learner meets them. Set SCREENSHOTS to a folder to keep pictures of each."""

import os
import re
from pathlib import Path

from playwright.sync_api import expect

from log_odds.classroom.course.catalogue import solution_to
from tests.notebook_text import LESSONS, PROJECTS, cells, each, pictures
from tools.live_hand import PICTURE
from tools.live_lab import command, wait_for_kernel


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


def pixels_a_notch(slider):
    return slider.locator(".noUi-target").evaluate(
        """track => {
            const {range, step} = track.noUiSlider.options;
            return track.querySelector(".noUi-base").offsetWidth * step / (range.max - range.min);
        }"""
    )


@each(LESSONS)
def test_a_lesson_opens_with_pictures_and_runs_with_live_widgets(lab, path):
    code = cells(path, "code")
    figures = sum(len(pictures(cell)) for cell in code)
    explorers = sum("explore." in cell.source for cell in code)
    with lab.open(f"notebooks/{path.name}") as page:
        stills, live = page.locator(".jp-RenderedImage img"), page.locator(PICTURE)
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
            for slider in widget.locator(".widget-hslider").all():
                assert pixels_a_notch(slider) >= 2, slider.inner_text()
            for control in controls:
                before = picture.screenshot()
                address = picture.get_attribute("src")
                move(page, control)
                expect(picture).not_to_have_attribute("src", address)
                assert picture.screenshot() != before
            photograph(page, f"{path.stem}-{index}")


def test_a_lesson_that_was_run_and_saved_opens_with_its_pictures(lab, folder):
    (folder / "saved.ipynb").write_bytes(LESSONS[1].read_bytes())
    with lab.open("saved.ipynb") as page:
        command(page, "notebook:run-all-cells")
        expect(page.locator(PICTURE)).to_have_count(1)
        command(page, "docmanager:save")
        expect(page.locator(PICTURE)).to_have_count(1)
    assert (folder / "saved.ipynb").read_bytes() != LESSONS[1].read_bytes()
    with lab.open("saved.ipynb") as page:
        figures = sum(len(pictures(cell)) for cell in cells(LESSONS[1], "code"))
        expect(page.locator(".jp-RenderedImage img")).to_have_count(figures)
        expect(page.get_by_text("model not found")).to_have_count(0)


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


def test_the_glossary_leads_to_the_section_that_defines_a_term(lab):
    with lab.open("notebooks/00_start_here.ipynb") as page:
        command(page, "notebook:run-all-cells")
        page.locator("tr", has_text="Profile likelihood").get_by_role("link").click()
        heading = page.locator("h2:visible", has_text="The forecast for the launch")
        expect(heading).to_be_in_viewport(timeout=60_000)
        wait_for_kernel(page)
