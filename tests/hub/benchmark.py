"""Time and memory of a class running lesson 04 at once, beside one learner alone.

Run as `python -m tests.hub.benchmark`, on Linux. It is here because it needs the dummy log-in.
Kernels are driven through the proxy's websockets, since browsers would compete for the cores.
"""

import argparse
import json
import os
import statistics
import tempfile
import time
import uuid
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, suppress
from pathlib import Path

import nbformat
import psutil
import websocket

from tests.hub.live_hub import Client, Hub

LESSON = "log-odds/notebooks/04_gradient_descent.ipynb"
PARTS = ("Hub and proxy", "Servers", "Kernels")


class Learner(Client):
    def run_lesson(self, only_imports=False):
        """Seconds from asking for a kernel to the end of the last cell. The kernel stays up."""
        content = self.call("GET", f"{self.server}/api/contents/{LESSON}").json()["content"]
        code = [cell for cell in nbformat.from_dict(content).cells if cell.cell_type == "code"]
        code = code[:1] if only_imports else code
        started = time.perf_counter()
        session = {"path": LESSON, "type": "notebook", "kernel": {"name": "python3"}}
        self.lesson = self.call("POST", f"{self.server}/api/sessions", json=session).json()
        kernel = f"{self.url}{self.server}/api/kernels/{self.lesson['kernel']['id']}"
        channel = websocket.create_connection(
            f"{kernel.replace('http', 'ws', 1)}/channels",
            header=self.authorization,
            timeout=600,
            http_no_proxy=["127.0.0.1"],
            skip_utf8_validation=True,  # Done in pure Python, it would take a share of the cores.
        )
        with closing(channel):
            outputs = [output for cell in code for output in execute(channel, cell.source)]
        seconds = time.perf_counter() - started
        stored = [output for cell in code for output in cell.outputs]
        assert pictures(outputs) == pictures(stored), f"{self.name} did not get every figure"
        return seconds

    def stop_kernel(self):
        self.call("DELETE", f"{self.server}/api/sessions/{self.lesson['id']}")


def execute(channel, source):
    """Yield the content of each message that the code causes."""
    ours = uuid.uuid4().hex
    header = {"msg_id": ours, "msg_type": "execute_request", "session": ours, "version": "5.3"}
    content = {"code": source, "silent": False, "allow_stdin": False}
    request = {"header": header, "parent_header": {}, "metadata": {}, "content": content}
    channel.send(json.dumps(request | {"channel": "shell"}))
    while True:
        received = channel.recv()
        if isinstance(received, bytes):  # A widget's picture.
            continue
        message = json.loads(received)
        if message["parent_header"].get("msg_id") != ours:
            continue
        if message["msg_type"] == "error":
            raise RuntimeError("\n".join(message["content"]["traceback"]))
        if message["content"].get("execution_state") == "idle":
            return
        yield message["content"]


def pictures(outputs):
    return sum("image/png" in output.get("data", {}) for output in outputs)


def megabytes(hub):
    """Proportional set sizes, which count a shared library once and not in every process."""
    sizes = Counter()
    for process in hub.processes():
        with suppress(psutil.NoSuchProcess):
            words = " ".join(process.cmdline())
            part = 2 if "ipykernel" in words else 1 if "jupyterhub-singleuser" in words else 0
            sizes[PARTS[part]] += process.memory_full_info().pss / 1e6
    return sizes


def processor_seconds(hub):
    return sum(sum(process.cpu_times()[:4]) for process in hub.processes())


def at_once(hub, learners):
    """One column of the table."""
    with ThreadPoolExecutor(len(learners)) as pool:
        started = time.perf_counter()
        list(pool.map(Learner.start_server, learners))
        starting = time.perf_counter() - started
        # By lesson 04, an earlier lesson has built Matplotlib's font cache in each home.
        list(pool.map(lambda learner: learner.run_lesson(only_imports=True), learners))
        list(pool.map(Learner.stop_kernel, learners))

        used, samples = processor_seconds(hub), []
        runs = [pool.submit(learner.run_lesson) for learner in learners]
        while wait(runs, timeout=2).not_done:
            samples.append(megabytes(hub))
        seconds = [run.result() for run in runs]
        peak = max([*samples, megabytes(hub)], key=Counter.total)
        used = processor_seconds(hub) - used
        list(pool.map(Learner.stop_kernel, learners))
    return {
        "Starting the servers, seconds": f"{starting:.1f}",
        "Lesson 04, median seconds": f"{statistics.median(seconds):.1f}",
        "Lesson 04, slowest, seconds": f"{max(seconds):.1f}",
        "Processor seconds for each learner": f"{used / len(learners):.1f}",
        "Peak memory (PSS), MB": f"{peak.total():,.0f}",
        **{f"{part}, MB of that": f"{peak[part]:,.0f}" for part in PARTS},
    }


def measure(count):
    names = [f"learner{number}" for number in range(1, count + 1)]
    with tempfile.TemporaryDirectory() as folder, Hub(Path(folder), names) as hub:
        return at_once(hub, [Learner(hub, name) for name in names])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--learners", type=int, default=10, help="default: 10")
    count = parser.parse_args().learners
    if count < 1:
        parser.error("--learners must be at least 1")
    cores, load = len(os.sched_getaffinity(0)), os.getloadavg()[0]
    print(f"{cores} cores, with a load of {load:.1f} before the run.\n", flush=True)
    alone, together = measure(1), measure(count)
    print(f"| | One alone | {count} at once |\n|---|--:|--:|")
    for row in alone:
        print(f"| {row} | {alone[row]} | {together[row]} |")


if __name__ == "__main__":
    main()
