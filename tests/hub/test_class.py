"""A class on a real hub. The tests run in order: a first day, a restart, and the next day."""

import json
import stat
from contextlib import ExitStack
from types import SimpleNamespace

import nbformat
import pytest
from playwright.sync_api import expect

from log_odds.classroom.course.files import FIRST_LESSON
from log_odds.classroom.course.hashes import hashes_of
from log_odds.classroom.launcher.folder import MANIFEST
from tests.hub.live_hub import Client, Hub
from tools.live_hand import PICTURE
from tools.live_lab import NOTEBOOK, chromium, command, wait_for_kernel

expect.set_options(timeout=60_000)

ONE, TWO, LEAVER = "learner1", "learner2", "leaver"
WITH_WIDGET = "notebooks/01_which_side.ipynb"
CORRECTED = "notebooks/02_score_to_probability.ipynb"
DELETED = "data/penguins.csv"


@pytest.fixture(scope="module")
def hub(tmp_path_factory):
    with Hub(tmp_path_factory.mktemp("hub"), [ONE, TWO, LEAVER]) as hub:
        yield hub


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(autouse=True)
def log_for_a_failure(hub):
    yield
    print(hub.log.read_text()[-8000:])


def log_in(browser, hub, name, path="/"):
    """Each page has cookies of its own."""
    page = browser.new_page(viewport={"width": 1300, "height": 1000})
    page.set_default_timeout(90_000)
    page.goto(hub.url + path)
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill("any")
    page.get_by_role("button", name="Sign in").click()
    return page


def note_of(name):
    return f"# The work of {name}"


def notes_in(hub, name):
    cells = nbformat.read(hub.handout(name) / FIRST_LESSON, as_version=4).cells
    return [cell.source for cell in cells if cell.source.startswith(note_of(""))]


def refused(page):
    expect(page.get_by_text("Invalid username or password")).to_be_visible()
    return "/hub/login" in page.url


@pytest.fixture(scope="module")
def first_day(hub, browser):
    """Each learner has logged in, and saved a note in the notebook that opened."""
    assert not hub.handout(ONE).exists()
    pages = {name: log_in(browser, hub, name) for name in (ONE, TWO)}
    opened = {}
    for name, page in pages.items():
        wait_for_kernel(page)
        opened[name] = page.evaluate(f"{NOTEBOOK}.context.path")
        page.locator(".jp-CodeCell .cm-content").first.fill(note_of(name))
        command(page, "docmanager:save")
    return SimpleNamespace(pages=pages, opened=opened)


@pytest.mark.parametrize("name", [ONE, TWO])
def test_a_learner_lands_on_lesson_00_in_a_private_handout(hub, first_day, name):
    assert first_day.pages[name].url.startswith(f"{hub.url}/user/{name}/lab")
    assert first_day.opened[name] == f"log-odds/{FIRST_LESSON}"
    handout = hub.handout(name)
    assert (handout / WITH_WIDGET).is_file()
    assert not list(handout.rglob("*solution*"))
    assert not (handout / "docs/teaching.md").exists()
    assert stat.S_IMODE(handout.stat().st_mode) == 0o700


def test_a_lesson_runs_and_its_widget_moves(first_day):
    page = first_day.pages[ONE]
    page.evaluate(
        "async path => { await window.jupyterapp.commands.execute('docmanager:open', {path}) }",
        f"log-odds/{WITH_WIDGET}",
    )
    page.wait_for_function(f"{NOTEBOOK}.context.path.endsWith('{WITH_WIDGET}')")
    wait_for_kernel(page)
    command(page, "notebook:run-all-cells")
    picture = page.locator(PICTURE)
    expect(picture).to_have_count(1)
    expect(page.locator('[data-mime-type="application/vnd.jupyter.stderr"]')).to_have_count(0)
    before, address = picture.screenshot(), picture.get_attribute("src")
    page.locator(".noUi-handle").first.press("ArrowLeft")
    expect(picture).not_to_have_attribute("src", address)
    assert picture.screenshot() != before


def test_edits_are_separate(hub, first_day):
    assert notes_in(hub, ONE) == [note_of(ONE)]
    assert notes_in(hub, TWO) == [note_of(TWO)]


def test_a_learner_cannot_open_the_server_of_another(hub, browser, first_day):
    with log_in(browser, hub, TWO, f"/user/{ONE}/lab") as page:
        expect(page.get_by_role("heading", name="You do not have permission")).to_be_visible()
    client = Client(hub, TWO)
    assert client.request("GET", f"/user/{TWO}/api/contents/log-odds").status_code == 200
    assert client.request("GET", f"/user/{ONE}/api/contents/log-odds").status_code == 403


def test_servers_watch_for_idle_kernels(hub, first_day):
    log = hub.log.read_text()
    assert "Culling kernels with idle durations > 5400 seconds" in log
    assert "Culling kernels even with connected clients" in log
    assert "Will shut down after 3600 seconds with no kernels" in log


def test_kernels_encrypt_their_traffic(hub, first_day):
    kernels = list(hub.home(ONE).glob(".local/share/jupyter/runtime/kernel-*.json"))
    assert kernels
    assert all("curve_publickey" in json.loads(path.read_text()) for path in kernels)


@pytest.mark.parametrize("name", ["stranger", f"{ONE}0"])
def test_somebody_off_the_roster_is_refused(hub, browser, name):
    with log_in(browser, hub, name) as page:
        assert refused(page)
    assert not hub.home(name).exists()


def make_older(handout, name):
    """As if an earlier release had given the learner another version of this notebook."""
    notebook = nbformat.read(handout / name, as_version=4)
    notebook.cells[0].source += "\n\nA mistake."
    nbformat.write(notebook, handout / name)
    manifest = json.loads((handout / MANIFEST).read_text())
    manifest["files"][name] = hashes_of(name, (handout / name).read_bytes())
    (handout / MANIFEST).write_text(json.dumps(manifest))


@pytest.fixture(scope="module")
def next_day(hub, browser, first_day):
    """The hub has restarted, with a correction to bring, a damaged handout and a shorter roster."""
    leaver = SimpleNamespace(client=Client(hub, LEAVER))
    leaver.page = log_in(browser, hub, LEAVER, "/hub/home")
    expect(leaver.page.get_by_role("button", name="Start My Server")).to_be_visible()
    assert leaver.client.request("GET", "/hub/api/user").status_code == 200
    for page in first_day.pages.values():
        page.close()
    outlived = hub.stop()

    make_older(hub.handout(ONE), CORRECTED)
    (hub.handout(ONE) / DELETED).unlink()
    (hub.handout(TWO) / MANIFEST).write_text("{")
    hub.enrol([ONE, TWO])
    hub.start()
    with ExitStack() as stack:
        pages = {name: stack.enter_context(log_in(browser, hub, name)) for name in (ONE, TWO)}
        for page in pages.values():
            wait_for_kernel(page)
        yield SimpleNamespace(pages=pages, leaver=leaver, outlived=outlived)


def test_stopping_the_hub_stops_the_proxy_servers_and_kernels(next_day):
    assert next_day.outlived == []


@pytest.mark.parametrize("name", [ONE, TWO])
def test_edits_survive_a_restart(hub, next_day, name):
    notes = next_day.pages[name].locator(".cm-content", has_text=note_of(""))
    expect(notes).to_have_text([note_of(name)])
    assert notes_in(hub, name) == [note_of(name)]


def test_a_later_start_brings_corrections(hub, next_day):
    assert "A mistake." not in (hub.handout(ONE) / CORRECTED).read_text()
    assert (hub.handout(ONE) / DELETED).is_file()
    assert CORRECTED in (hub.home(ONE) / "log-odds-update.txt").read_text()
    assert not list(hub.handout(ONE).rglob("*solution*"))


def test_a_failed_update_is_reported_and_locks_nobody_out(hub, next_day):
    assert next_day.pages[TWO].evaluate(f"{NOTEBOOK}.context.path") == f"log-odds/{FIRST_LESSON}"
    for report in (hub.home(TWO) / "log-odds-update.txt", hub.log):
        assert f"{MANIFEST} is damaged" in report.read_text()


def test_a_name_taken_off_the_roster_loses_its_log_in_cookie_and_token(hub, browser, next_day):
    with log_in(browser, hub, LEAVER) as page:
        assert refused(page)
    next_day.leaver.page.goto(f"{hub.url}/hub/home")
    assert "/hub/login" in next_day.leaver.page.url
    assert next_day.leaver.client.request("GET", "/hub/api/user").status_code == 403


def test_a_name_put_back_on_the_roster_can_start_a_server(hub, next_day):
    for page in next_day.pages.values():
        page.close()
    hub.stop()
    hub.enrol([ONE, TWO, LEAVER])
    hub.start()
    Client(hub, LEAVER).start_server()
    assert (hub.handout(LEAVER) / FIRST_LESSON).is_file()
