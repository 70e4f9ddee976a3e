"""Run a learner's cells with nbgrader, within limits of time, memory and output."""

import logging
import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event, Thread
from typing import Any, cast

import psutil
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from jupyter_client.provisioning import LocalProvisioner
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat.v4 import new_code_cell, new_notebook
from nbgrader.preprocessors import Execute

MOST_OUTPUT = 10_000_000  # Characters from one cell.
ENVIRONMENT = {
    "OMP_NUM_THREADS": "1",  # Each core has a kernel already.
    "OPENBLAS_NUM_THREADS": "1",
    "PIP_DRY_RUN": "1",  # A stray %pip install must not change the teacher's packages.
    "PIP_NO_INDEX": "1",
}
OPENING = """
__import__("importlib").import_module("helpers.classroom._probe").record_checks()
# Left alone, exit() would end the kernel a moment later, and the next cell would get the blame.
type(get_ipython()).ask_exit = lambda shell: __import__("sys").exit()
"""


class Stopped(RuntimeError):
    """The kernel is gone. The message says what the code did to deserve it."""


class Kernel(Execute):
    """Keeps no output but errors. nbgrader's own interrupts a slow cell, which code can ignore."""

    seconds: int
    gigabytes: int
    process: psutil.Process
    printed, offence = 0, ""

    def run(self, source: str, extra_seconds: int = 0) -> str:
        """The error that `source` raised, if any."""
        self.nb.cells = [cell := new_code_cell(source)]
        self.timeout, self.printed = self.seconds + extra_seconds, 0
        try:
            self.execute_cell(cell, 0)
        except CellTimeoutError:
            raise Stopped(f"ran for over {self.timeout} seconds") from None
        except DeadKernelError:
            raise Stopped(self.offence or "crashed Python") from None
        if self.offence:
            raise Stopped(self.offence)
        return "".join(f"{error.ename}: {error.evalue}"[:200] for error in cell.outputs[:1])

    def process_message(self, msg: dict[str, Any], cell: Any, cell_index: int) -> Any:
        self.printed += len(str(msg["content"]))
        if self.printed > MOST_OUTPUT:
            self._kill("printed without end")
        is_status = msg["msg_type"] == "status"
        return super().process_message(msg, cell, cell_index) if is_status else None

    def watch(self, finished: Event, cancelled: Event) -> None:
        while not finished.wait(0.1):
            if cancelled.is_set():
                self._kill("was cancelled")
            with suppress(psutil.Error):
                used = sum(process.memory_info().rss for process in self._processes())
                if used > self.gigabytes * 1e9:
                    self._kill(f"used over {self.gigabytes} GB of memory")

    def _processes(self) -> list[psutil.Process]:
        return [self.process, *self.process.children(recursive=True)]

    def _kill(self, offence: str) -> None:
        self.offence = self.offence or offence
        with suppress(psutil.Error):
            for process in self._processes():
                process.kill()


@contextmanager
def new_kernel(folder: Path, seconds: int, gigabytes: int, cancelled: Event) -> Iterator[Kernel]:
    quiet = logging.getLogger(__name__)
    quiet.disabled = True  # A stopped cell is reported in the learner's row.
    # With no folders to search, "python3" is this Python, which has the course installed.
    manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]), log=quiet)
    kernel = Kernel(interrupt_on_timeout=False, iopub_timeout=30, log=quiet)
    NotebookClient.__init__(kernel, new_notebook(), manager, shutdown_kernel="immediate")
    kernel.seconds, kernel.gigabytes, finished = seconds, gigabytes, Event()
    silent = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with kernel.setup_kernel(cleanup_kc=True, cwd=folder, env=os.environ | ENVIRONMENT, **silent):
        kernel.process = psutil.Process(cast(LocalProvisioner, manager.provisioner).pid)
        watcher = Thread(target=kernel.watch, args=[finished, cancelled], daemon=True)
        watcher.start()
        try:
            kernel.run(OPENING, extra_seconds=60)
            yield kernel
        finally:
            finished.set()
            watcher.join()
