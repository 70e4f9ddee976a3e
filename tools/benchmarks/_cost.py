"""The time and memory that one call takes."""

import time
import tracemalloc
from collections.abc import Callable


def cost(work: Callable[..., object], *arguments: object) -> tuple[float, float]:
    """Seconds, then peak extra megabytes in a second run, since tracing slows the work."""
    start = time.perf_counter()
    work(*arguments)
    seconds = time.perf_counter() - start
    tracemalloc.start()
    work(*arguments)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds, peak / 1e6
