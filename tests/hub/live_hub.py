"""A real hub and proxy on loopback, in a folder laid out as docs/hub.md says."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil
import requests

from tools.live_lab import write_settings

SHIPPED = Path(__file__).parents[2] / "hub"
# Where `make hub-test` installs the proxy.
NPM_BIN = Path(sys.prefix) / "node_modules/.bin"
PATIENCE = 180


class Hub:
    def __init__(self, folder, learners):
        self.folder, self.process = folder, None
        self.log = folder / "hub.log"
        shutil.copy(SHIPPED / "jupyterhub_config.py", folder)
        shutil.copy(Path(__file__).with_name("dummy_config.py"), folder)
        ports = free_ports(3)
        (folder / "ports.json").write_text(json.dumps(ports))
        self.url = f"http://127.0.0.1:{ports[0]}"
        self.enrol(learners)
        for name in learners:
            furnish(self.home(name))

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def enrol(self, learners):
        (self.folder / "roster.txt").write_text("\n".join(learners))

    def home(self, name):
        return self.folder / "homes" / name

    def handout(self, name):
        return self.home(name) / "log-odds"

    def start(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "jupyterhub", "-f", self.folder / "dummy_config.py"],
                cwd=self.folder,
                env=os.environ | {"PATH": f"{NPM_BIN}:{os.environ['PATH']}"},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
            earlier = log.tell()
        try:
            deadline = time.monotonic() + PATIENCE
            while b"JupyterHub is now running" not in self.log.read_bytes()[earlier:]:
                if self.process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"The hub did not start:\n{self.log.read_text()}")
                time.sleep(0.1)
        except BaseException:
            self.stop()
            raise

    def processes(self):
        """The hub, the proxy, the learners' servers and their kernels."""
        hub = psutil.Process(self.process.pid)
        return [hub, *hub.children(recursive=True)]

    def stop(self):
        """Stop as systemd would, and return the processes that outlived the hub."""
        if self.process.poll() is not None:
            return []
        family = self.processes()
        self.process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(60)
        left = []
        for process in psutil.wait_procs(family, timeout=5)[1]:
            with suppress(psutil.NoSuchProcess):
                # In a container, there may be nothing to reap an orphan.
                if process.status() != psutil.STATUS_ZOMBIE:
                    left.append(process.cmdline())
                    process.kill()
        self.process.wait()
        return left


class Client:
    """A learner without a browser, who logs in and then uses an API token."""

    def __init__(self, hub, name):
        self.name, self.url = name, hub.url
        self.server = f"/user/{name}"
        self.session = requests.Session()
        self.session.trust_env = False  # An HTTP_PROXY could not reach our loopback.
        self.request("GET", "/hub/login")
        form = {"username": name, "password": "any", "_xsrf": self.session.cookies["_xsrf"]}
        self.call("POST", "/hub/login?next=/hub/home", data=form)
        xsrf = {"X-XSRFToken": self.session.cookies["_xsrf"]}
        token = self.call("POST", f"/hub/api/users/{name}/tokens", headers=xsrf).json()["token"]
        self.authorization = {"Authorization": f"token {token}"}
        self.session.headers.update(self.authorization)
        self.session.cookies.clear()

    def request(self, method, path, **options):
        return self.session.request(method, self.url + path, timeout=PATIENCE, **options)

    def call(self, method, path, **options):
        response = self.request(method, path, **options)
        response.raise_for_status()
        return response

    def start_server(self):
        address = f"/hub/api/users/{self.name}/server"
        self.call("POST", address)
        # This stream of events ends when the server is up, or has failed.
        last = self.call("GET", f"{address}/progress").text.strip().splitlines()[-1]
        assert json.loads(last.removeprefix("data:")).get("ready"), last


def free_ports(count):
    with ExitStack() as stack:
        held = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [listener.getsockname()[1] for listener in held]


def furnish(home):
    """A learner's own settings, which let a test drive JupyterLab and keep it off the network."""
    write_settings(home / ".jupyter/lab/user-settings")
    # The development environment has extensions that a class's would not.
    graders = ["assignment_list", "course_list", "formgrader", "validate_assignment"]
    in_server = ["jupyterlab_jupytext", *(f"nbgrader.server_extensions.{name}" for name in graders)]
    in_page = ["jupyterlab-jupytext", "@jupyter/nbgrader"]
    files = {
        "jupyter_server_config.json": {
            "LabApp": {"expose_app_in_browser": True, "extension_manager": "readonly"},
            "ServerApp": {"jpserver_extensions": dict.fromkeys(in_server, False)},
        },
        "labconfig/page_config.json": {"disabledExtensions": dict.fromkeys(in_page, True)},
    }
    for name, settings in files.items():
        path = home / ".jupyter" / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(json.dumps(settings))
