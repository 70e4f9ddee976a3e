"""Stop a call that goes on too long, and leave the kernel running."""

import ctypes
import signal
import sys
import threading
from collections.abc import Callable
from types import FrameType
from typing import Any

REPEAT = 0.2  # Seconds between attempts, since an answer may catch the first.


class OutOfTime(BaseException):
    """Not an Exception, so that an answer's `except Exception` lets it through."""


def call_within(seconds: float, work: Callable[[], Any]) -> Any:
    """Return what `work` returns, or raise OutOfTime from wherever it has got to."""
    if sys.platform == "emscripten":  # In the book, the page ends the whole of Python instead.
        return work()
    can_signal = (
        hasattr(signal, "setitimer") and threading.current_thread() is threading.main_thread()
    )
    with_limit = _with_alarm if can_signal else _with_watchdog
    return with_limit(max(seconds, 1e-3), work)


def _with_alarm(seconds: float, work: Callable[[], Any]) -> Any:
    here = sys._getframe()
    running = True
    alarms = 0

    def stop_at_next_line(frame: FrameType, event: str, argument: Any) -> Any:
        if running and event == "line":
            raise OutOfTime
        return stop_at_next_line

    def on_alarm(number: int, frame: FrameType | None) -> None:
        nonlocal alarms
        if not running:
            return
        alarms += 1
        if alarms > 1:
            # A bare `except:` has swallowed the first. Raise from inside that handler too.
            while frame is not None and frame is not here:
                frame.f_trace = stop_at_next_line
                frame = frame.f_back
            sys.settrace(lambda *event: None)
        raise OutOfTime

    old_trace = sys.gettrace()
    old_handler = signal.signal(signal.SIGALRM, on_alarm)
    old_timer = (0.0, 0.0)
    try:
        old_timer = signal.setitimer(signal.ITIMER_REAL, seconds, REPEAT)
        return work()
    finally:
        running = False
        signal.setitimer(signal.ITIMER_REAL, *old_timer)
        signal.signal(signal.SIGALRM, old_handler)
        if alarms > 1:
            sys.settrace(old_trace)


def _with_watchdog(seconds: float, work: Callable[[], Any]) -> Any:
    """For Windows, and for other threads. Unlike a signal, it has to wait for a sleep to end."""
    thread = ctypes.c_ulong(threading.get_ident())
    finished = threading.Event()

    def watch() -> None:
        wait = seconds
        while not finished.wait(wait):
            ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(OutOfTime))
            wait = REPEAT

    watchdog = threading.Thread(target=watch, daemon=True)
    try:
        watchdog.start()
        return work()
    finally:
        finished.set()
        watchdog.join()
