"""Each lesson's, template's and solved project's time, and its kernel's peak memory (Linux)."""

import time
from pathlib import Path
from typing import NamedTuple

import nbformat

from log_odds.classroom.course.catalogue import notebooks_in, solution_to
from tools.refresh import execute

HEADER = "| Run | Seconds | Peak MB |\n|---|--:|--:|"
# getrusage would also count the peak of the process that started the kernel.
PEAK_KILOBYTES = "int(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"


class Cost(NamedTuple):
    seconds: float
    peak: float  # In MB.


def cost_of(notebook: nbformat.NotebookNode, folder: Path) -> Cost:
    notebook.cells.append(nbformat.v4.new_code_cell(PEAK_KILOBYTES))
    start = time.perf_counter()
    execute(notebook, folder)
    seconds = time.perf_counter() - start
    peak = int(notebook.cells[-1].outputs[0].data["text/plain"]) * 1024 / 1e6
    return Cost(seconds, peak)


if __name__ == "__main__":
    print(HEADER)
    for path in [
        *notebooks_in("."),
        *notebooks_in("templates"),
        *map(solution_to, notebooks_in("projects")),
    ]:
        seconds, peak = cost_of(nbformat.read(path, as_version=4), path.parent)
        print(f"| {path.stem} | {seconds:.1f} | {peak:,.0f} |", flush=True)
