"""Build the course as a static book, from the stored outputs: `python -m tools.site FOLDER`."""

import os
import shutil
import sys
import tempfile
from pathlib import Path

from sphinx.cmd.build import build_main

from helpers.classroom._folder import update_folder

SETTINGS = {
    "project": "Log Odds",
    "author": "the Log Odds authors",
    "html_title": "Log Odds",
    "extensions": ["myst_nb"],
    "nb_execution_mode": "off",
    "myst_enable_extensions": ["dollarmath"],
    "myst_heading_anchors": 3,
    "html_theme": "sphinx_book_theme",
    "html_theme_options": {"navbar_persistent": []},
    "html_show_copyright": False,
    "html_static_path": ["static"],
    "html_css_files": ["book.css"],
}
CSS = """
details { margin-bottom: 1em; }
/* The figures are opaque, and a wrapped table of numbers cannot be read. */
.cell_output img { max-width: 100%; height: auto; }
.cell_output pre { white-space: pre; }
"""
FRONT_PAGE = """# Log Odds

A course on probabilistic classification, from the sign of a line's equation to your own data.
Begin with [00 Start here](notebooks/00_start_here.ipynb).

Here each widget is a picture, and exercises cannot be checked. To use them, run the course in
JupyterLab.
"""
CONTENTS = {
    "Lessons": "notebooks/*",
    "Projects": "notebooks/projects/*",
    "Solutions": "notebooks/solutions/*",
    "Reference": "docs/*\ndata/*",
}


def build(destination: Path) -> int:
    """Return Sphinx's exit status, for which any warning is a failure."""
    with tempfile.TemporaryDirectory() as scratch:
        source, settings = Path(scratch) / "source", dict(SETTINGS)
        update_folder(source)
        (source / "static").mkdir()
        (source / "static/book.css").write_text(CSS)
        if mathjax := os.environ.get("MATHJAX"):
            settings["mathjax_path"] = Path(shutil.copy(mathjax, source / "static")).name
        (source / "conf.py").write_text(f"globals().update({settings!r})")
        trees = [
            f"```{{toctree}}\n:caption: {caption}\n:glob:\n:maxdepth: 1\n\n{pattern}\n```"
            for caption, pattern in CONTENTS.items()
        ]
        (source / "index.md").write_text("\n".join([FRONT_PAGE, *trees]), encoding="utf-8")
        return build_main(["-q", "-W", "-d", f"{scratch}/cache", str(source), str(destination)])


if __name__ == "__main__":
    sys.exit(build(Path(sys.argv[1])))
