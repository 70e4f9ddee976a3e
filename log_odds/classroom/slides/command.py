"""The `log-odds-slides` command: a deck for each lesson, which needs no network to show."""

import argparse
import html
from collections.abc import Sequence
from pathlib import Path

from nbconvert import SlidesExporter

from log_odds.classroom.course.catalogue import notebooks_in
from log_odds.classroom.slides.deck import deck
from log_odds.classroom.slides.libraries import libraries
from log_odds.classroom.writing import write_whole

HERE = Path(__file__).parent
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
            write_whole(folder / name, content)
    except (OSError, ValueError) as error:
        parser.exit(1, f"log-odds-slides: {error}\n")
    print(f"Wrote {len(_lectures())} decks. Open {folder / 'index.html'} in a browser.")


def _lectures() -> list[Path]:
    """Lesson 00 is a tour of JupyterLab, and a project is the learner's own work."""
    return notebooks_in(".")[1:]


def pages() -> dict[str, bytes]:
    exporter = SlidesExporter(template_file="slides.html.j2", extra_template_paths=[str(HERE)])
    texts = {"slides.css": (HERE / "slides.css").read_text(encoding="utf-8")}
    links = []
    for path in _lectures():
        slides = deck(path)
        name = f"{path.stem}.html"
        texts[name] = exporter.from_notebook_node(slides)[0]
        links.append(f'<li><a href="{name}">{html.escape(slides.metadata.title)}</a></li>')
    texts["index.html"] = INDEX.format("\n".join(links))
    return {name: text.encode() for name, text in texts.items()}
