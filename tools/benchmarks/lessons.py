"""Each lesson's and solved project's time, and its kernel's peak memory (Linux)."""

import argparse
import tempfile
import time
from pathlib import Path

import nbformat

from tools.own_data import customers, lesson_with
from tools.refresh import NOTEBOOKS, all_lessons, all_projects, execute, solution_to

# getrusage would also count the peak of the process that started the kernel.
PEAK_KILOBYTES = "int(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"


def measure(name: str, notebook: nbformat.NotebookNode) -> None:
    notebook.cells.append(nbformat.v4.new_code_cell(PEAK_KILOBYTES))
    start = time.perf_counter()
    execute(notebook, NOTEBOOKS)
    seconds = time.perf_counter() - start
    peak = int(notebook.cells[-1].outputs[0].data["text/plain"]) * 1024 / 1e6
    print(f"| {name} | {seconds:.1f} | {peak:,.0f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--rows", type=int, nargs="+", help="run lesson 12 on tables of these sizes"
    )
    sizes = parser.parse_args().rows
    print("| Run | Seconds | Peak MB |\n|---|--:|--:|")
    if not sizes:
        for path in [*all_lessons(), *map(solution_to, all_projects())]:
            measure(path.stem, nbformat.read(path, as_version=4))
    for rows in sizes or []:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "customers.csv"
            customers(rows).to_csv(path, index=False)
            name = f"{rows:,} rows, {path.stat().st_size / 1e6:.0f} MB"
            measure(name, lesson_with(path=path, target="left", positive="yes"))


if __name__ == "__main__":
    main()
