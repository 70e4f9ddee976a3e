"""A confined Python that runs a learner's code, within limits of time, memory and disk."""

import json
import os
import queue
import signal
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event, Thread
from typing import IO, Any, cast

import psutil

from log_odds.classroom.course.files import PACKAGES
from log_odds.classroom.grading.sandbox import Sandbox, import_folders
from log_odds.classroom.grading.scratch import holds_more_than

LOOK_EVERY, QUICK = 0.1, 0.02  # Seconds.
FAIR_SHARE = 0.8  # Of its time that code must have had the processor, to be blamed for running on.
MOST_REPLY_BYTES = 5_000_000
DISK_MEGABYTES = 500
SETTINGS = {
    "USER": "learner",
    "LANG": "C.UTF-8",
    "PYTHONUTF8": "1",
    "HF_HUB_OFFLINE": "1",  # No exercise needs lesson 17's encoder.
    "MPLBACKEND": "agg",  # Nobody will see a figure, so none is drawn.
    "OMP_NUM_THREADS": "1",  # Each core has a notebook already.
    "OPENBLAS_NUM_THREADS": "1",
    "TF_NUM_INTEROP_THREADS": "1",
    "TF_NUM_INTRAOP_THREADS": "1",
    "PIP_NO_INDEX": "1",  # With no network, a stray %pip install would wait for one.
    "PIP_DRY_RUN": "1",
}


@dataclass(frozen=True)
class Limits:
    seconds: int = 60
    gigabytes: float = 2
    cancelled: Event = field(default_factory=Event)


class Cancelled(Exception):
    """The whole run is being stopped."""


class ProcessLost(Exception):
    """The message says what the code did, as in "crashed Python".

    `by_machine` is set if a busy machine could be the cause, rather than the code.
    """

    def __init__(self, what_happened: str, by_machine: bool = False) -> None:
        super().__init__(what_happened)
        self.by_machine = by_machine


class LearnerProcess:
    """Use it in a `with`, which ends it and all that it started."""

    def __init__(self, sandbox: Sandbox, scratch: Path, limits: Limits) -> None:
        self.scratch = scratch
        self.limits = limits
        self._next_look = 0.0
        worker = [sys.executable, "-P", "-m", f"{__package__}.worker"]
        ceilings = [str(int(2e9 * limits.gigabytes)), str(DISK_MEGABYTES * 10**6)]
        self._started = subprocess.Popen(
            [*sandbox(scratch), *worker, *ceilings],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=scratch,
            env=_environment(scratch),
            start_new_session=True,
        )
        self._root = psutil.Process(self._started.pid)

    def __enter__(self) -> "LearnerProcess":
        return self

    def __exit__(self, *error: object) -> None:
        self._end()
        for pipe in (self._started.stdin, self._started.stderr):
            with suppress(OSError):
                cast(IO[bytes], pipe).close()

    def ask(
        self, seconds: float, method: str, *arguments: Any, patience: int = 1
    ) -> dict[str, Any]:
        """Call a method of the worker. What comes back is the learner's word, and no more.

        It has `patience` times as long on the clock, in which to get its `seconds` of work done.
        """
        replies: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        request = json.dumps([method, arguments]).encode() + b"\n"
        asked_at = time.monotonic()
        worked_before = self._seconds_worked()
        Thread(target=self._exchange, args=[request, replies], daemon=True).start()
        reply = None
        while reply is None:
            with suppress(queue.Empty):
                reply = replies.get(timeout=LOOK_EVERY)
            waited = time.monotonic() - asked_at
            # Looking at the end of all but the quickest steps keeps the blame from the next one.
            self._require_within_limits(at_once=waited > QUICK)
            if reply is None and waited > patience * seconds:
                was_starved = self._seconds_worked() - worked_before < FAIR_SHARE * seconds
                raise ProcessLost(f"ran for over {patience * seconds:g} seconds", was_starved)
        return self._understood(reply)

    def complaint(self) -> str:
        """The last line that a process which could not start has printed."""
        self._end()
        said = cast(IO[bytes], self._started.stderr).read().decode(errors="replace")
        return said.strip().rpartition("\n")[2]

    def _exchange(self, request: bytes, replies: queue.SimpleQueue[bytes]) -> None:
        requests = cast(IO[bytes], self._started.stdin)
        answers = self._started.stdout
        try:
            requests.write(request)
            requests.flush()
            replies.put(cast(IO[bytes], answers).readline(MOST_REPLY_BYTES))
        except (OSError, ValueError):
            replies.put(b"")

    def _understood(self, reply: bytes) -> dict[str, Any]:
        with suppress(ValueError, RecursionError):
            if isinstance(content := json.loads(reply), dict):
                return content
        with suppress(subprocess.TimeoutExpired):
            # Linux sends signal 9 when memory runs out. bubblewrap passes it on as 128 + 9.
            if self._started.wait(timeout=1) in (-9, 128 + 9):
                raise ProcessLost("was killed, perhaps for want of memory", by_machine=True)
        raise ProcessLost("crashed Python")

    def _require_within_limits(self, at_once: bool) -> None:
        if self.limits.cancelled.is_set():
            raise Cancelled
        if not at_once and time.monotonic() < self._next_look:
            return
        processes = self._family()
        memory = 0
        for process in processes:
            with suppress(psutil.Error):
                memory += process.memory_info().rss
        if memory > self.limits.gigabytes * 1e9:
            raise ProcessLost(f"used over {self.limits.gigabytes:g} GB of memory")
        if holds_more_than(DISK_MEGABYTES * 1e6, self.scratch, processes):
            raise ProcessLost(f"wrote over {DISK_MEGABYTES} MB of files")
        self._next_look = time.monotonic() + LOOK_EVERY

    def _seconds_worked(self) -> float:
        total = 0.0
        for process in self._family():
            with suppress(psutil.Error):
                total += sum(process.cpu_times()[:4])
        return total

    def _family(self) -> list[psutil.Process]:
        try:
            return [self._root, *self._root.children(recursive=True)]
        except psutil.Error:
            return []

    def _end(self) -> None:
        if self._started.returncode is not None:
            return
        family = self._family()
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self._started.pid, signal.SIGKILL)
        for process in family:
            with suppress(psutil.Error):
                process.kill()
        self._started.wait()
        # The scratch folder is deleted next, and nothing may still be changing it.
        while any(map(_is_alive, family)):
            time.sleep(0.01)


def _is_alive(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False


def _environment(scratch: Path) -> dict[str, str]:
    """None of the teacher's variables, but for two without which some Pythons cannot start."""
    needed = {name: os.environ.get(name, "") for name in ("SYSTEMROOT", "LD_LIBRARY_PATH")}
    home = dict.fromkeys(["HOME", "USERPROFILE"], str(scratch / "home"))
    temporary = dict.fromkeys(["TMPDIR", "TEMP"], str(scratch / "tmp"))
    paths = {
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.defpath]),
        "PYTHONPATH": os.pathsep.join(map(str, [PACKAGES[0].parent, *import_folders()])),
    }
    return (
        {name: text for name, text in needed.items() if text} | SETTINGS | home | temporary | paths
    )
