"""The book on a server of its own, and a reader's browser."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from log_odds.classroom.slides.libraries import libraries
from tests.notebook_text import ROOT
from tools.site import Repository

REPOSITORY = Repository("OWNER/REPOSITORY")
PHONE, DESKTOP = {"width": 390, "height": 800}, {"width": 1280, "height": 800}
TWO_FRAMES = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
SERIOUS_FINDINGS = """async options => {
    const {violations} = await axe.run({resultTypes: ["violations"], ...options});
    return violations.filter(rule => ["serious", "critical"].includes(rule.impact)).map(
        rule => `${rule.id}: ${rule.nodes[0].target}: ${rule.nodes[0].failureSummary}`);
}"""


def page_of(path):
    return path.relative_to(ROOT).with_suffix(".html").as_posix()


class QuietHandler(SimpleHTTPRequestHandler):
    def end_headers(self):
        # The browser then refuses any outside request, and reports it in the console.
        policy = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data:"
        self.send_header("Content-Security-Policy", policy)
        self.send_header("Cache-Control", "max-age=3600")
        super().end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def serving(folder):
    """The book lies below the server's root, as it does on GitHub Pages."""
    handler = partial(QuietHandler, directory=folder.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{folder.name}/"
        server.shutdown()


def axe_core():
    return libraries({("axe-core", "4.14.1"): ["axe.min.js"]})["axe-core/axe.min.js"].decode()


class Reader:
    """A phone, which notes each script error, missing file and request to another server."""

    def __init__(self, phone, url, axe):
        self.url, self.axe, self.faults = url, axe, []
        self.page = phone.new_page()
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", lambda said: said.type != "error" or self.faults.append(said.text))

    def open(self, name):
        self.page.goto(self.url + name)
        self.page.wait_for_selector("html[data-settled]", state="attached")
        self.settle()
        return self.page

    def settle(self):
        self.page.evaluate(TWO_FRAMES)

    def resize(self, size):
        self.page.set_viewport_size(size)
        self.settle()

    def darken(self):
        self.page.emulate_media(color_scheme="dark")
        self.page.wait_for_function(
            "document.documentElement.dataset.theme == 'dark' && !document.getAnimations().length"
        )

    def serious_findings(self, **options):
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(self.axe)
        return self.page.evaluate(SERIOUS_FINDINGS, options)
