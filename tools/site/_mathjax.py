"""Put MathJax in the book, so that its formulas need no other server."""

import os
import sys
from pathlib import Path

from log_odds.classroom.slides.libraries import libraries

SCRIPT = "tex-svg-full.js"
CDN = f"https://cdn.jsdelivr.net/npm/mathjax@3/es5/{SCRIPT}"


def add_mathjax(static: Path) -> str:
    """Return the value for Sphinx's `mathjax_path`."""
    if copy := os.environ.get("MATHJAX"):
        (static / SCRIPT).write_bytes(Path(copy).read_bytes())
        return SCRIPT
    try:
        files = libraries()
    except OSError as error:
        print(f"{error}\nThis book's formulas will load MathJax from its CDN.", file=sys.stderr)
        return CDN
    (static / SCRIPT).write_bytes(files[f"mathjax/es5/{SCRIPT}"])
    (static / "mathjax-LICENSE.txt").write_bytes(files["mathjax/LICENSE"])
    return SCRIPT
