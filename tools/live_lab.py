"""A real JupyterLab on loopback, driven by Chromium, for the browser tests and benchmarks."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from jupyter_client.blocking import BlockingKernelClient
from playwright.sync_api import Browser, Page, sync_playwright

QUIET_CHROMIUM = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
NOTEBOOK = "window.jupyterapp.shell.currentWidget"
# Unlike closing, this asks nothing about unsaved work.
CLOSE_DOCUMENTS = """[...window.jupyterapp.shell.widgets("main")]
    .filter(widget => widget.context).forEach(widget => widget.dispose())"""


@contextmanager
def chromium() -> Iterator[Browser]:
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        raise FileNotFoundError("Chromium is not on PATH: install it, or set CHROMIUM to its path.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET_CHROMIUM)


@dataclass
class Lab:
    """One page serves every notebook, since JupyterLab takes many seconds to load."""

    page: Page
    runtime: Path

    @contextmanager
    def open(self, notebook: str) -> Iterator[Page]:
        """The page, showing `notebook` with a new kernel that is ready."""
        command(self.page, "docmanager:open", path=notebook)
        try:
            wait_for_kernel(self.page)
            yield self.page
        finally:
            self.page.evaluate(CLOSE_DOCUMENTS)
            self.page.evaluate("window.jupyterapp.serviceManager.sessions.shutdownAll()")

    @contextmanager
    def kernel_alone(self) -> Iterator[BlockingKernelClient]:
        """Close the notebook, and go on with its kernel. The browser then has nothing to draw."""
        kernel = self.page.evaluate(f"{NOTEBOOK}.sessionContext.session.kernel.id")
        self.page.evaluate(CLOSE_DOCUMENTS)
        client = BlockingKernelClient(connection_file=str(self.runtime / f"kernel-{kernel}.json"))
        client.load_connection_file()
        client.start_channels()
        try:
            client.wait_for_ready(timeout=60)
            yield client
        finally:
            client.stop_channels()


def wait_for_kernel(page: Page) -> None:
    page.wait_for_function(
        f"window.jupyterapp && {NOTEBOOK}?.sessionContext?.session?.kernel?.status === 'idle'"
    )


def command(page: Page, name: str, **arguments: str) -> None:
    """Run a JupyterLab command, such as "notebook:run-all-cells", and wait for it."""
    run = "async given => { await window.jupyterapp.commands.execute(...given) }"
    page.evaluate(run, [name, arguments])


@contextmanager
def live_lab(root: Path) -> Iterator[Lab]:
    token = secrets.token_hex()
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        home = Path(scratch)
        write_settings(home)
        folders = ["JUPYTER_RUNTIME_DIR", "JUPYTERLAB_SETTINGS_DIR", "JUPYTERLAB_WORKSPACES_DIR"]
        server = subprocess.Popen(
            [
                *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"),
                *("--ip=127.0.0.1", "--expose-app-in-browser", "--log-level=ERROR"),
                "--LabApp.extension_manager=readonly",
            ],
            cwd=root,
            env=os.environ | dict.fromkeys(folders, scratch) | {"JUPYTER_TOKEN": token},
        )
        try:
            page = browser.new_page(viewport={"width": 1300, "height": 1000})
            page.set_default_timeout(180_000)
            page.goto(f"{_address(server, home)}lab?token={token}")
            page.wait_for_selector(".jp-Launcher")
            page.wait_for_selector("#jupyterlab-splash", state="detached")
            yield Lab(page, home)
        finally:
            server.terminate()
            server.wait()


def write_settings(home: Path) -> None:
    settings = {
        # Cells that are out of view stay in the page, but are not laid out.
        "notebook-extension/tracker": {"windowingMode": "contentVisibility"},
        "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
        "docmanager-extension/plugin": {"autosave": False},
    }
    for plugin, values in settings.items():
        path = home / "@jupyterlab" / f"{plugin}.jupyterlab-settings"
        path.parent.mkdir(parents=True)
        path.write_text(json.dumps(values))


def _address(server: subprocess.Popen[bytes], home: Path) -> str:
    for _ in range(120):
        written = list(home.glob("jpserver-*.json"))
        time.sleep(0.5)
        if written:
            return str(json.loads(written[0].read_text())["url"])
        if server.poll() is not None:
            break
    raise RuntimeError("JupyterLab did not start; its own message should be above.")
