"""Each lesson's and solved project's time, and its kernel's peak memory (Linux)."""

import time

import nbformat

from tools.refresh import NOTEBOOKS, all_lessons, all_projects, execute, solution_to

HEADER = "| Run | Seconds | Peak MB |\n|---|--:|--:|"
# getrusage would also count the peak of the process that started the kernel.
PEAK_KILOBYTES = "int(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"


def measure(name: str, notebook: nbformat.NotebookNode) -> None:
    notebook.cells.append(nbformat.v4.new_code_cell(PEAK_KILOBYTES))
    start = time.perf_counter()
    execute(notebook, NOTEBOOKS)
    seconds = time.perf_counter() - start
    peak = int(notebook.cells[-1].outputs[0].data["text/plain"]) * 1024 / 1e6
    print(f"| {name} | {seconds:.1f} | {peak:,.0f} |", flush=True)


if __name__ == "__main__":
    print(HEADER)
    for path in [*all_lessons(), *map(solution_to, all_projects())]:
        measure(path.stem, nbformat.read(path, as_version=4))
