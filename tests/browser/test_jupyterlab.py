"""The lessons as a learner meets them. Set SCREENSHOTS to a folder to keep pictures of each."""

import os
import re
import secrets
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect

from log_odds.classroom.course.catalogue import solution_to
from tests.browser.running_again import (
    assert_each_cell_repeats_itself,
    code_cells_on,
    sweep_the_widgets,
)
from tests.browser.things_to_try import BY_KEYBOARD, BY_POINTER, reads, try_the_things
from tests.kernels import run_cell
from tests.notebook_text import GUIDED_PROJECTS, LESSONS, ROOT, TEMPLATES, cells, each, pictures
from tools.live_hand import PICTURE, Hand
from tools.live_lab import NOTEBOOK, command, wait_for_kernel
from tools.refresh import METADATA

STILL = ".jp-RenderedImage img"
LINE_WIDGET = "from helpers import datasets, explore\nexplore.line(*datasets.ten_points())"
STDERR = '[data-mime-type="application/vnd.jupyter.stderr"]'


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


def assert_it_opens_with_pictures(page, figures):
    stills = page.locator(STILL)
    expect(stills).to_have_count(figures)
    assert all(stills.evaluate_all("images => images.map(image => image.naturalWidth > 0)"))
    expect(page.locator(".jupyter-widgets")).to_have_count(0)
    expect(page.get_by_text("model not found")).to_have_count(0)
    expect(page.locator("mjx-merror")).to_have_count(0)


def assert_each_control_moves_its_picture(page, name):
    widgets = page.locator(".jp-OutputArea-output", has=page.locator(PICTURE))
    for index, widget in enumerate(widgets.all()):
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
        photograph(page, f"{name}-{index}")


# The long tests come first, so that neither worker is left to finish one alone.
@each(GUIDED_PROJECTS)
def test_a_project_with_its_answers_filled_in_draws_every_figure_and_repeats_itself(lab, path):
    figures = sum(len(pictures(cell)) for cell in cells(solution_to(path), "code"))
    with lab.open(f"notebooks/projects/solved_{path.name}") as page:
        outputs = page.locator(".jp-OutputArea-output")
        expect(outputs.filter(has_text="Waiting.").first).to_be_visible()
        command(page, "notebook:run-all-cells")
        expect(page.locator(STILL)).to_have_count(figures)
        expect(outputs.filter(has_text=re.compile("Waiting|Wrong|Not attempted"))).to_have_count(0)
        expect(page.locator(STDERR)).to_have_count(0)
        expect(page.locator("mjx-merror")).to_have_count(0)
        live = code_cells_on(page)
        with lab.kernel_alone() as kernel:
            assert_each_cell_repeats_itself(kernel, live)


@each(LESSONS + TEMPLATES)
def test_a_notebook_opens_runs_obeys_its_controls_and_repeats_itself(lab, path):
    """One run feeds all these checks, since it is the slow part."""
    stored = cells(path, "code")
    figures = sum(len(pictures(cell)) for cell in stored)
    explorers = sum("explore." in cell.source for cell in stored)
    assert explorers >= (path in LESSONS[1:])
    with lab.open(path.relative_to(ROOT).as_posix()) as page:
        assert_it_opens_with_pictures(page, figures)

        command(page, "notebook:run-all-cells")
        expect(page.locator(PICTURE)).to_have_count(explorers)
        expect(page.locator(STILL)).to_have_count(figures - explorers)
        expect(page.locator(STDERR)).to_have_count(0)
        live = code_cells_on(page)

        assert_each_control_moves_its_picture(page, path.stem)
        if path in LESSONS:
            try_the_things(page, "\n".join(cell.source for cell in stored))

        with lab.kernel_alone() as kernel:
            so_far, _ = run_cell(kernel, "pass")
            assert_each_cell_repeats_itself(kernel, live)
            assert sweep_the_widgets(kernel, after=so_far) == explorers


def test_every_thing_to_try_is_on_a_lessons_widget():
    code = "\n".join(cell.source for path in LESSONS for cell in cells(path, "code"))
    assert all(f"explore.{task.__name__}(" in code for task in BY_POINTER + BY_KEYBOARD)


def notebook_of(folder, *sources):
    """The name of a new notebook with these cells."""
    name = f"{secrets.token_hex(4)}.ipynb"
    notebook = new_notebook(cells=[*map(new_code_cell, sources)], metadata=METADATA)
    nbformat.write(notebook, folder / name)
    return name


def test_a_cell_that_depends_on_a_later_one_is_found(lab, folder):
    with lab.open(notebook_of(folder, "data = [1]", "print(data)", "data.append(2)")) as page:
        command(page, "notebook:run-all-cells")
        live = code_cells_on(page)
        with lab.kernel_alone() as kernel, pytest.raises(AssertionError, match=r"print\(data\)"):
            assert_each_cell_repeats_itself(kernel, live)


def test_a_widget_that_was_run_and_saved_opens_as_its_picture(lab, folder):
    name = notebook_of(folder, LINE_WIDGET)
    with lab.open(name) as page:
        command(page, "notebook:run-all-cells")
        expect(page.locator(PICTURE)).to_have_count(1)
        command(page, "docmanager:save")
        expect(page.locator(PICTURE)).to_have_count(1)
    with lab.open(name) as page:
        assert_it_opens_with_pictures(page, 1)


def test_an_exercise_diagnoses_a_wrong_answer_and_passes_a_right_one(lab, folder):
    opening = "import numpy as np\nfrom helpers.exercises import check"
    with lab.open(notebook_of(folder, opening, 'check("doubt", ...)')) as page:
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


def test_a_question_marks_itself_with_no_cell_run(lab):
    with lab.open(f"notebooks/{LESSONS[2].name}") as page:
        for option, said in [
            ("It doubles the probability.", "Wrong."),
            ("It doubles the odds.", "Right."),
        ]:
            fold = page.locator("details", has_text=option)
            expect(fold.locator("strong")).to_be_hidden()
            fold.locator("summary").click()
            expect(fold.get_by_text(said, exact=True)).to_be_visible()
        photograph(page, "questions")


def test_the_troubleshooting_page_opens_as_a_page(lab):
    with lab.open(f"notebooks/{LESSONS[0].name}") as page:
        page.get_by_role("link", name="When it goes wrong").click()
        expect(page.get_by_role("heading", name="lbfgs failed to converge")).to_be_attached()


def test_the_glossary_leads_to_the_section_that_defines_a_term(lab):
    with lab.open("notebooks/00_start_here.ipynb") as page:
        command(page, "notebook:run-all-cells")
        page.locator("tr", has_text="Profile likelihood").get_by_role("link").click()
        heading = page.locator("h2:visible", has_text="The forecast for the launch")
        expect(heading).to_be_in_viewport(timeout=60_000)
        wait_for_kernel(page)


BURST = f"""(picture, places) => {{
    window.sent = 0;
    {NOTEBOOK}.sessionContext.session.kernel.anyMessage.connect((_, {{direction, msg}}) => {{
        window.sent += direction === "send" && msg.content.data?.method === "custom";
    }});
    for (const [clientX, clientY] of places) {{
        picture.dispatchEvent(new PointerEvent("pointermove", {{pointerId: 1, clientX, clientY}}));
    }}
}}"""


def test_a_burst_of_moves_costs_a_few_frames_and_ends_at_the_newest(lab, folder):
    with lab.open(notebook_of(folder, LINE_WIDGET)) as page:
        command(page, "notebook:run-all-cells")
        hand = Hand(page, "line")
        first, *rest = hand.pixels([(1.5, 1.5 + 1.75 * step / 100) for step in range(101)])
        hand.press(*first)
        hand.picture.evaluate(BURST, rest)
        reads(hand, "b", "−4.75")
        assert 1 <= page.evaluate("window.sent") <= 4
