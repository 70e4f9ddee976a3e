"""Choose a lesson's slides, by its cells' metadata.

A cell whose `slideshow.slide_type` is "slide" or "-" lists, in its metadata, what it gives:

    "slides": [{"headline": "The point", "show": ["formula: sigma", "figure"]}]

An entry with no headline adds to the slide before. `_piece` has the things that can be shown.
"""

import re
import textwrap
from collections.abc import Iterator
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from log_odds.classroom.course.files import without_local_links

BLOCKS = {
    "formula": re.compile(r"\$\$.+?\$\$", re.DOTALL),
    "list": re.compile(r"(?:^- .*\n?)+", re.MULTILINE),
    "table": re.compile(r"(?:^\|.*\n?)+", re.MULTILINE),
}
FULL_STOP = re.compile(r"\.(?=\s*(?:\\end\{\w+\}\s*)?\$\$)")
COMMENT = re.compile(r"  # .*")  # A trailing comment would shrink the code beside it.


def deck(path: Path) -> NotebookNode:
    """A notebook of only the headlines and the pieces under them, each in a cell of its own."""
    lesson = nbformat.read(path, as_version=4)
    cells: list[NotebookNode] = []
    for cell in lesson.cells:
        if cell.metadata.get("slideshow", {}).get("slide_type") in ("slide", "-"):
            try:
                cells.extend(_cells_from(cell))
            except ValueError as error:
                raise ValueError(f"{path.name}, cell {cell.id}: {error}") from None
    if not cells:
        raise ValueError(f"{path.name} has no cell that is marked as a slide.")
    title = lesson.cells[0].source.partition("\n")[0].removeprefix("# ")
    return new_notebook(cells=cells, metadata=lesson.metadata | {"title": title})


def _cells_from(cell: NotebookNode) -> Iterator[NotebookNode]:
    if not cell.metadata.get("slides"):
        raise ValueError('it is marked as a slide, but its metadata has no "slides".')
    for entry in cell.metadata.slides:
        if "headline" in entry:
            starts = {"kind": "headline", "slideshow": {"slide_type": "slide"}}
            yield new_markdown_cell(entry.headline, metadata=starts)
        for wanted in entry.get("show", []):
            kind, _, words = wanted.partition(": ")
            piece = _piece(cell, kind, words)
            if piece is None:
                raise ValueError(f"it has no {wanted!r} to show.")
            piece.metadata.kind = kind
            yield piece


def _piece(cell: NotebookNode, kind: str, words: str) -> NotebookNode | None:
    """Pieces are named by their words, not their place, so that an edit cannot swap them.

    - "figure": the cell's picture.
    - "formula", "list", "table": the first one, or with ": words" the first that has them.
    - "text: first ... last": that stretch of the prose.
    - "code", "output": all of it, or with ": first ... last" the lines of that stretch.
    - "caption: words": those words, which are not in the cell, to say what the next piece shows.
    """
    outputs = cell.get("outputs", [])
    if kind == "figure":
        alt = cell.metadata.get("mystnb", {}).get("image", {}).get("alt", "")
        for data in (output.get("data", {}) for output in outputs):
            if "image/png" in data:
                picture = new_output("display_data", {"image/png": data["image/png"]})
                return new_code_cell(outputs=[picture], metadata={"alt": alt})
    elif kind == "caption" and words:
        return new_markdown_cell(words)
    elif kind in BLOCKS:
        for block in BLOCKS[kind].findall(cell.source):
            if words in block:
                return _prose(block)
    elif kind == "text" and (prose := _stretch(cell.source, words)):
        return _prose(prose)
    elif kind in ("code", "output"):
        whole = COMMENT.sub("", cell.source) if kind == "code" else "".join(map(_printed, outputs))
        if lines := _stretch(whole, words, whole_lines=True):
            lines = textwrap.dedent(lines).rstrip()
            return new_code_cell(lines, metadata={"columns": max(map(len, lines.split("\n")))})
    return None


def _prose(markdown: str) -> NotebookNode:
    """Links would lead out of the folder, and a formula no longer ends a sentence."""
    return new_markdown_cell(FULL_STOP.sub("", without_local_links(markdown)))


def _printed(output: NotebookNode) -> str:
    data = output.get("data", {})
    return "" if "image/png" in data else output.get("text", data.get("text/plain", ""))


def _stretch(text: str, words: str, whole_lines: bool = False) -> str:
    if not words:
        return text
    ends = ".*?".join(map(re.escape, words.split(" ... ")))
    found = re.search(rf"[^\n]*?{ends}[^\n]*" if whole_lines else ends, text, re.DOTALL)
    return found[0] if found else ""
