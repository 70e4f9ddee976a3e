"""Compile a piece of the reader's code, or of the lesson's."""

import linecache
from types import CodeType
from typing import Any, Literal

from .overflow import WatchPowers


def compiled(tree: Any, source: str, file: str, mode: Literal["exec", "eval"] = "exec") -> CodeType:
    """Its lines can be looked up afterwards, as the checker and a traceback both do."""
    linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file
    return compile(WatchPowers().visit(tree), file, mode)
