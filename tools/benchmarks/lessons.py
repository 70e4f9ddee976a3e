"""Each lesson's time from kernel start to last cell, and its kernel's peak memory (Linux)."""

import time

import nbformat

from tools.refresh import NOTEBOOKS, execute

# getrusage would also count the peak of the process that started the kernel.
PEAK_KILOBYTES = "int(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"


def main() -> None:
    print("| Lesson | Seconds | Peak MB |\n|---|--:|--:|")
    for path in sorted(NOTEBOOKS.glob("*.ipynb")):
        notebook = nbformat.read(path, as_version=4)
        notebook.cells.append(nbformat.v4.new_code_cell(PEAK_KILOBYTES))
        start = time.perf_counter()
        execute(notebook, path.parent)
        seconds = time.perf_counter() - start
        peak = int(notebook.cells[-1].outputs[0].data["text/plain"]) * 1024 / 1e6
        print(f"| {path.stem} | {seconds:.1f} | {peak:.0f} |", flush=True)


if __name__ == "__main__":
    main()
