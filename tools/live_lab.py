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

from playwright.sync_api import Browser, Page, sync_playwright

QUIET_CHROMIUM = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
NOTEBOOK = "window.jupyterapp.shell.currentWidget"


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
    browser: Browser
    url: str
    token: str

    @contextmanager
    def open(self, notebook: str) -> Iterator[Page]:
        """A page showing `notebook`, whose kernel is ready."""
        page = self.browser.new_page(viewport={"width": 1300, "height": 1000})
        page.set_default_timeout(180_000)
        page.goto(f"{self.url}lab/tree/{notebook}?reset&token={self.token}")
        wait_for_kernel(page)
        try:
            yield page
        finally:
            page.evaluate(f"{NOTEBOOK}.sessionContext.shutdown()")
            page.close()


def wait_for_kernel(page: Page) -> None:
    page.wait_for_function(
        f"window.jupyterapp && {NOTEBOOK}?.sessionContext?.session?.kernel?.status === 'idle'"
    )


def command(page: Page, name: str) -> None:
    """Run a JupyterLab command, such as "notebook:run-all-cells", and wait for it."""
    page.evaluate("async name => { await window.jupyterapp.commands.execute(name) }", name)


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
            yield Lab(browser, _address(server, home), token)
        finally:
            server.terminate()
            server.wait()


def write_settings(home: Path) -> None:
    settings = {
        # Without this, cells that are out of view are missing from the page.
        "notebook-extension/tracker": {"windowingMode": "none"},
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
