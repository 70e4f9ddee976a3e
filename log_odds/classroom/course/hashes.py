"""How to know a file of the course again, from today or from a release."""

import hashlib
import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

from log_odds.classroom.course.cells import source_of

RELEASES = Path(__file__).with_name("releases.json")


class Hashes(NamedTuple):
    """Running and saving a notebook changes only the second."""

    cells: str
    whole: str


def hashes_of(name: str, content: bytes) -> Hashes:
    whole = _digest(content.replace(b"\r\n", b"\n"))
    if not name.endswith(".ipynb"):
        return Hashes(whole, whole)
    try:
        cells = [(cell["cell_type"], source_of(cell)) for cell in json.loads(content)["cells"]]
    except (ValueError, LookupError, TypeError):
        return Hashes(whole, whole)
    # Shift+Enter on the last cell adds an empty one, which is no edit.
    written = [(kind, source) for kind, source in cells if source]
    return Hashes(_digest(json.dumps(written).encode()), whole)


@cache
def releases() -> list[dict[str, Hashes]]:
    """Each release's files by name, oldest first, as tools/record_release.py noted them."""
    recorded = json.loads(RELEASES.read_bytes()).values()
    return [{name: Hashes(*pair) for name, pair in files.items()} for files in recorded]


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:24]
