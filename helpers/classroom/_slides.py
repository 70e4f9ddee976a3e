"""The `log-odds-slides` command: a deck for each lesson, which needs no network to show.

A cell whose `slideshow.slide_type` is "slide" or "-" lists, in its metadata, what it gives:

    "slides": [{"headline": "The point", "show": ["formula: sigma", "figure"]}]

An entry with no headline adds to the slide before. `_piece` has the things that can be shown.
"""

import argparse
import html
import re
import shutil
import subprocess
import tarfile
import tempfile
import textwrap
from collections.abc import Iterator, Sequence
from pathlib import Path

import nbformat
from nbconvert import SlidesExporter
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

import helpers.data

HERE = Path(__file__).parent
NOTEBOOKS = Path(helpers.data.__file__).parent.parent / "notebooks"
LIBRARIES = {
    ("reveal.js", "6.0.2"): ["LICENSE", "dist/reveal.css", "dist/reveal.js"],
    ("mathjax", "3.2.2"): ["LICENSE", "es5/tex-svg-full.js"],
}
BLOCKS = {
    "formula": re.compile(r"\$\$.+?\$\$", re.DOTALL),
    "list": re.compile(r"(?:^- .*\n?)+", re.MULTILINE),
    "table": re.compile(r"(?:^\|.*\n?)+", re.MULTILINE),
}
LINK = re.compile(r"\[([^][]+)\]\([^)]+\.(?:ipynb|md)\)")
COMMENT = re.compile(r"  # .*")  # A trailing comment would shrink the code beside it.
INDEX = """<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Log Odds: slides</title>
<link rel="stylesheet" href="slides.css">
<main class="index">
<h1>Log Odds</h1>
<ul>{}</ul>
<p>In a deck, the arrow keys move, F fills the screen, and O shows every slide.</p>
</main>
</html>
"""


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="log-odds-slides",
        description="Write a slide deck for each lesson. Building needs npm and a network, to "
        "fetch reveal.js and MathJax. Showing the finished folder needs only a browser.",
    )
    parser.add_argument("folder", help="a new or empty folder")
    folder = Path(parser.parse_args(arguments).folder).expanduser().resolve()
    try:
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise FileExistsError(f"{folder} is in use. Name a new or empty folder.")
        # Everything is made first, so that a failure leaves no folder to block the next try.
        files = libraries() | pages()
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
    except (OSError, ValueError) as error:
        parser.exit(1, f"log-odds-slides: {error}\n")
    print(f"Wrote {len(lessons())} decks. Open {folder / 'index.html'} in a browser.")


def lessons() -> list[Path]:
    """Lesson 00 is a tour of JupyterLab, with nothing to lecture on."""
    return [path for path in sorted(NOTEBOOKS.glob("[0-9][0-9]_*.ipynb")) if path.name[:2] != "00"]


def libraries() -> dict[str, bytes]:
    npm = shutil.which("npm")
    if npm is None:
        raise FileNotFoundError("npm is not on PATH. Install Node.js, which includes it.")
    packages = [f"{name}@{version}" for name, version in LIBRARIES]
    # npm's own patience would keep a teacher with no network waiting for minutes.
    options = ["--ignore-scripts", "--prefer-offline", "--fetch-retries=0", "--fetch-timeout=60000"]
    files = {}
    with tempfile.TemporaryDirectory() as scratch:
        run = subprocess.run([npm, "pack", *options, *packages], cwd=scratch, capture_output=True)
        if run.returncode:
            code = re.search(r"\bcode (\w+)", run.stderr.decode(errors="replace"))
            why = code[1] if code else f"exit status {run.returncode}"
            raise OSError(
                f"npm could not fetch {' and '.join(packages)} ({why}). Check the network."
            )
        for (name, version), wanted in LIBRARIES.items():
            with tarfile.open(Path(scratch) / f"{name}-{version}.tgz") as archive:
                for member in wanted:
                    file = archive.extractfile(f"package/{member}")
                    assert file is not None
                    files[f"{name}/{member}"] = file.read()
    return files


def pages() -> dict[str, bytes]:
    exporter = SlidesExporter(template_file="slides.html.j2", extra_template_paths=[str(HERE)])
    texts, links = {"slides.css": (HERE / "slides.css").read_text(encoding="utf-8")}, []
    for path in lessons():
        slides, name = deck(path), f"{path.stem}.html"
        texts[name] = exporter.from_notebook_node(slides)[0]
        links.append(f'<li><a href="{name}">{html.escape(slides.metadata.title)}</a></li>')
    texts["index.html"] = INDEX.format("\n".join(links))
    return {name: text.encode() for name, text in texts.items()}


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
    """
    outputs = cell.get("outputs", [])
    if kind == "figure":
        alt = cell.metadata.get("mystnb", {}).get("image", {}).get("alt", "")
        for data in (output.get("data", {}) for output in outputs):
            if "image/png" in data:
                picture = new_output("display_data", {"image/png": data["image/png"]})
                return new_code_cell(outputs=[picture], metadata={"alt": alt})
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
    return new_markdown_cell(LINK.sub(r"\1", markdown).replace(".$$", "$$"))


def _printed(output: NotebookNode) -> str:
    data = output.get("data", {})
    return "" if "image/png" in data else output.get("text", data.get("text/plain", ""))


def _stretch(text: str, words: str, whole_lines: bool = False) -> str:
    if not words:
        return text
    ends = ".*?".join(map(re.escape, words.split(" ... ")))
    found = re.search(rf"[^\n]*?{ends}[^\n]*" if whole_lines else ends, text, re.DOTALL)
    return found[0] if found else ""
