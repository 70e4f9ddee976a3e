"""Run an exercise's cell as a notebook would, and report all that it shows."""

import ast
import io
import sys
import textwrap
import traceback
import warnings
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import asdict
from types import ModuleType
from typing import Any

from helpers import exercises

from .compiling import compiled
from .namespace import BrokenAnswer, Namespace, NeedsMore
from .overflow import watch_for_overflow
from .recipes import Recipes, add_answer

Tell = Callable[[dict[str, Any]], None]
FILE = "<your answer>"
MOST_CHARACTERS = 10_000
MOST_VERDICTS = 10
REAL_CHECK = exercises.check


def run(request: dict[str, Any], fetch: Callable[[str], bytes], tell: Tell) -> None:
    """`request` has the exercise's `name`, and two lists that run from the lesson's first exercise
    to this one: the reader's `answers`, and the `recipes` of what the lesson sets before each.
    """
    watch_for_overflow()
    *earlier, answer = map(textwrap.dedent, request["answers"])  # As IPython does.
    recipes: Recipes = {"check": {"code": "from helpers.exercises import check"}}
    for number, from_lesson in enumerate(request["recipes"]):
        recipes |= from_lesson
        if number < len(earlier):
            add_answer(recipes, earlier[number], number)
    namespace = Namespace(recipes, fetch)
    printed = Printed(tell)
    with redirect_stdout(printed), redirect_stderr(printed), warnings.catch_warnings():
        _send_verdicts(request["name"], namespace, tell)
        try:
            _run(answer, namespace)
        except NeedsMore as more:
            tell({"kind": "needs", "name": str(more)})
        except BrokenAnswer as broken:
            number, fault = broken.args
            tell({"kind": "broken", "answer": number, "message": fault})
        except ConnectionError:
            raise
        except BaseException as error:
            tell({"kind": "error", **_described(error)})
        printed.flush()


def _run(answer: str, namespace: Namespace) -> None:
    tree = ast.parse(answer, FILE)
    namespace.prepare_for(tree.body)
    last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
    exec(compiled(tree, answer, FILE), namespace.values)
    if isinstance(last, ast.Expr):
        value = eval(compiled(ast.Expression(last.value), answer, FILE, "eval"), namespace.values)
        if value is not None and not hasattr(value, "_ipython_display_"):
            print(repr(value))


def _described(error: BaseException) -> dict[str, Any]:
    """With the last of the reader's own lines that was running."""
    if isinstance(error, SyntaxError) and error.filename == FILE:
        return {"message": f"{type(error).__name__}: {error.msg}", "line": error.lineno}
    lines = [at.lineno for at in traceback.extract_tb(error.__traceback__) if at.filename == FILE]
    message = "".join(traceback.format_exception_only(error)).strip()
    return {"message": message[:1_000], "line": lines[-1] if lines else None}


class Printed(io.TextIOBase):
    """Sends each line at once, so that it shows even if the code then has to be stopped."""

    def __init__(self, tell: Tell) -> None:
        self._tell = tell
        self._waiting = ""
        self._room = MOST_CHARACTERS

    def write(self, text: str) -> int:
        if self._room > 0:
            self._waiting += text[: self._room]
            self._room -= len(text)
            if self._room <= 0:
                self._waiting += "\n(The rest of what it printed is hidden.)\n"
            if "\n" in self._waiting:
                self.flush()
        return len(text)

    def flush(self) -> None:
        if self._waiting:
            self._tell({"kind": "printed", "text": self._waiting})
            self._waiting = ""


def _send_verdicts(own_name: str, namespace: Namespace, tell: Tell) -> None:
    """The notebook's own `check`, with the page in the place of IPython."""
    shown: list[Any] = []
    stand_ins: dict[str, dict[str, Any]] = {
        "IPython": {"get_ipython": lambda: None},
        "IPython.display": {"display": shown.append},
    }
    for module, members in stand_ins.items():
        sys.modules[module] = ModuleType(module)
        vars(sys.modules[module]).update(members)

    def check(name: str, answer: object) -> Any:
        result = REAL_CHECK(name, answer)
        if len(shown) <= MOST_VERDICTS:
            sys.stdout.flush()
            about = {"kind": "verdict", "text": result.message, "isOwn": name == own_name}
            tell(about | {"builtOn": sorted(namespace.built_on)} | asdict(shown[-1]))
        return result

    exercises.check = check
