"""The largest table that is read."""

MOST_MEGABYTES = 500
MOST_LINES = 5_000_000
MOST_CELLS = 50_000_000


def require_small(size: int = 0, lines: int = 0, cells: int = 0) -> None:
    sizes = [(size / 1e6, MOST_MEGABYTES, "MB"), (lines, MOST_LINES, "lines")]
    for count, most, unit in [*sizes, (cells, MOST_CELLS, "cells")]:
        if count > most:
            raise ValueError(f"The table has over {most:,} {unit}. Save a sample of it as CSV.")
