"""Lay the course out as Sphinx's source, and run Sphinx."""

import shutil
import sys
import tempfile
from pathlib import Path

import nbformat
from sphinx.cmd.build import build_main

from log_odds.classroom.course.catalogue import Lesson, by_route
from log_odds.classroom.course.files import FIRST_LESSON, course_files
from tools.practice import Practice, add_practice
from tools.site._archive import ARCHIVE, ROOT, write_archive
from tools.site._copies import for_colab, for_download
from tools.site._mathjax import add_mathjax
from tools.site._pages import as_page
from tools.site._repository import Repository
from tools.site._templates import render


def build(destination: Path, repository: Repository | None = None) -> int:
    """Return Sphinx's exit status, for which any warning is a failure."""
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch) / "source"
        shutil.copytree(Path(__file__).with_name("source"), source)
        mathjax = add_mathjax(source / "static")
        _write_pages(source, repository, _practice_or_none(source / "static"))
        write_copies(destination, repository)
        options = ["-q", "-W", "-D", f"mathjax_path={mathjax}", "-d", f"{scratch}/cache"]
        return build_main([*options, str(source), str(destination)])


def write_copies(book: Path, repository: Repository | None) -> None:
    """Write what a reader takes away. The folder `colab` becomes the branch that Colab reads."""
    for name, content in course_files().items():
        if name.endswith(".ipynb"):
            notebook = nbformat.reads(content.decode(), as_version=4)
            _write(book / "download" / name, for_download(name, notebook, repository))
            if repository:
                _write(book / "colab" / name, for_colab(name, notebook, repository))
    write_archive(book)
    if repository:
        shutil.copy(book / ARCHIVE, book / "colab")


def _practice_or_none(static: Path) -> Practice | None:
    try:
        return add_practice(static)
    except OSError as error:
        print(f"{error}\nThis book's exercises will not run on its pages.", file=sys.stderr)
        return None


def _write_pages(source: Path, repository: Repository | None, practice: Practice | None) -> None:
    for name, content in course_files().items():
        if name.endswith(".ipynb"):
            notebook = nbformat.reads(content.decode(), as_version=4)
            _write(source / name, as_page(name, notebook, repository, practice))
        else:
            _write(source / name, content.decode())
    for picture in ROOT.glob("docs/*.png"):
        shutil.copy(picture, source / "docs")
    about = {
        "archive": ARCHIVE,
        "first": FIRST_LESSON,
        "sections": _sections(),
        "practice": practice,
    }
    _write(source / "index.md", render("index.md", repository=repository, **about))


def _sections() -> dict[str, list[Lesson]]:
    """Sphinx lists a page once, so a route's caption names what it shares with an earlier one."""
    sections: dict[str, list[Lesson]] = {}
    for name, lessons in by_route().items():
        listed = [lesson for earlier in sections.values() for lesson in earlier]
        shared = " and ".join(lesson.label for lesson in lessons if lesson in listed)
        caption = name.capitalize() + (f", after {shared}" if shared else "")
        sections[caption] = [lesson for lesson in lessons if lesson not in listed]
    return sections


def _write(path: Path, content: str | nbformat.NotebookNode) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    text = content if isinstance(content, str) else nbformat.writes(content)
    path.write_text(text, encoding="utf-8")
