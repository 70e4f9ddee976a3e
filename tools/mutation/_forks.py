"""Run tests in a fork of this process, which has the libraries loaded but none of the course."""

import gc
import multiprocessing
import os
import signal
import sys
import tempfile
import time
import traceback
from collections import defaultdict
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from importlib import import_module
from itertools import groupby
from pathlib import Path
from typing import Any

import pytest
from _pytest.runner import runtestprotocol
from coverage import Coverage

OURS = ("helpers", "tests", "tools")
STALL_SECONDS = 90
AT_IMPORT = ""  # coverage's name for whatever runs outside a test.


@dataclass
class Survey:
    """Each passing test's CPU seconds, the tests that run each line, and the modules they need."""

    seconds: dict[str, float] = field(default_factory=dict)
    reaching: dict[Path, dict[int, list[str]]] = field(default_factory=dict)
    failing: list[str] = field(default_factory=list)
    libraries: list[str] = field(default_factory=list)


def survey(sources: list[Path], tests: list[Path]) -> Survey:
    """Run `tests` once as they are, and load the libraries that they used."""
    files = {path: str(path.resolve()) for path in sources}

    def work(tree: Path, send: Callable[[Any], None]) -> None:
        sys.dont_write_bytecode = False
        coverage = Coverage(data_file=None, config_file=False, include=list(files.values()))
        surveyor = _Surveyor(coverage)
        with coverage.collect():
            _pytest(tree, tests, surveyor)
        found, data = surveyor.found, coverage.get_data()
        found.reaching = {path: dict(data.contexts_by_lineno(files[path])) for path in files}
        found.libraries = [name for name in sys.modules if name.partition(".")[0] not in OURS]
        send(vars(found))

    (fields,), _ = _in_fork(work, patience=None)
    found = Survey(**fields)
    for name in found.libraries:
        with suppress(Exception):  # Some are made at run time, and cannot be imported by name.
            import_module(name)
    gc.freeze()  # Or each fork would spend most of its time searching the libraries for garbage.
    return found


def first_failure(tests: list[str], seconds: dict[str, float]) -> str | None:
    """The first test that fails twice running, or overruns its CPU time. None if it stalls."""

    def work(tree: Path, send: Callable[[Any], None]) -> None:
        for file, names in groupby(tests, key=file_of):
            send((wanted := list(names))[0])  # To blame, if the file cannot even be imported.
            signal.setitimer(signal.ITIMER_PROF, 20)
            if _pytest(tree, [Path(file)], _Judge(wanted, seconds, send)):
                return
        send("")

    begun, stalled = _in_fork(work, STALL_SECONDS)
    return None if stalled else begun[-1]


def file_of(test: str) -> str:
    return test.partition("::")[0]


class _Surveyor:
    def __init__(self, coverage: Coverage) -> None:
        self.coverage, self.found = coverage, Survey()
        self.shared: dict[tuple[str, str], float] = defaultdict(float)

    @pytest.hookimpl(wrapper=True)
    def pytest_fixture_setup(self, fixturedef: Any) -> Generator[None, Any, Any]:
        start = time.process_time()
        try:
            return (yield)
        finally:
            if fixturedef.scope != "function":
                self.shared[fixturedef.baseid, fixturedef.argname] = time.process_time() - start

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        self.found.failing += [report.nodeid] * report.failed

    def pytest_runtest_protocol(self, item: pytest.Function, nextitem: pytest.Item | None) -> bool:
        self.coverage.switch_context(item.nodeid)
        start = time.process_time()
        if _fails(item, nextitem):
            self.found.failing.append(item.nodeid)
        else:
            # Run alone, a test has to build the fixtures that it shares.
            fixtures = sum(self.shared[file_of(item.nodeid), name] for name in item.fixturenames)
            self.found.seconds[item.nodeid] = max(time.process_time() - start, fixtures)
        return True


@dataclass(eq=False)
class _Judge:
    wanted: list[str]
    seconds: dict[str, float]
    send: Callable[[Any], None]

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        by_name = {item.nodeid: item for item in session.items}
        items = [by_name[name] for name in self.wanted if name in by_name]
        for item in items:
            self.send(item.nodeid)
            # CPU time, so that a busy machine is not taken for an endless loop.
            signal.setitimer(signal.ITIMER_PROF, 4 + 5 * self.seconds[item.nodeid])
            # The checker has limits by the clock, which a busy machine can trip once by chance.
            if _fails(item, item.parent) and _fails(item, item.parent):
                session.testsfailed += 1
                break
        return True


def _fails(item: pytest.Item, following: Any) -> bool:
    return any(report.failed for report in runtestprotocol(item, log=False, nextitem=following))


def _pytest(tree: Path, paths: list[Path], plugin: object) -> int:
    options = ["-o", "addopts=", "-p", "no:cacheprovider", "--tb=no", "--assert=plain"]
    options += [f"--rootdir={tree}", "--basetemp=tmp", "--continue-on-collection-errors"]
    return pytest.main([*options, *(str(tree / path) for path in paths)], [plugin])


def _in_fork(work: Callable[..., None], patience: float | None) -> tuple[list[Any], bool]:
    """What `work` sent, and whether it fell silent for `patience` seconds."""
    tree, (inbox, outbox) = Path.cwd(), multiprocessing.Pipe(duplex=False)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        if not (child := os.fork()):
            try:
                _move_in(tree, home)
                work(tree, outbox.send)
            except Exception:
                traceback.print_exc()
            finally:
                os._exit(0)
        outbox.close()
        try:
            messages = list(_received(inbox, patience))
        finally:
            with suppress(ProcessLookupError):
                os.killpg(child, signal.SIGKILL)  # With any kernel that it started.
            os.waitpid(child, 0)
    return messages, messages[-1:] == [None]


def _received(inbox: Any, patience: float | None) -> Iterator[Any]:
    with suppress(EOFError):
        while inbox.poll(patience):
            yield inbox.recv()
        yield None


def _move_in(tree: Path, home: str) -> None:
    """Use the copy of the course, and let a mutant that strays touch nothing else."""
    os.setsid()
    os.chdir(home)
    os.environ.update(HOME=home, PYTHONPATH=str(tree), PYTEST_DISABLE_PLUGIN_AUTOLOAD="1")
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    sys.addaudithook(_refuse_servers)
    sys.dont_write_bytecode = True
    for name in [name for name in sys.modules if name.partition(".")[0] in OURS]:
        del sys.modules[name]
    sys.path.insert(0, str(tree))
    import_module("helpers").__path__.append(str(tree))  # Or helpers.data is the checkout's.


def _refuse_servers(event: str, arguments: tuple[Any, ...]) -> None:
    """A mutant of the launcher can ignore --no-launch."""
    if event in ("socket.bind", "socket.connect") and arguments[1][1]:
        raise RuntimeError("A mutant may not open a fixed port.")
