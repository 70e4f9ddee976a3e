"""Build the book: `python -m tools.site FOLDER`."""

import argparse
import os
from pathlib import Path

from tools.site import Repository, build


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m tools.site",
        description="Build the course as a static book.",
        epilog="Set BOOK_REPOSITORY to the course's address on GitHub, for links to Binder and "
        "Colab. Set MATHJAX to a copy of tex-svg-full.js, to build without npm.",
    )
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    try:
        address = os.environ.get("BOOK_REPOSITORY")
        repository = Repository.at(address) if address else None
    except ValueError as error:
        parser.error(f"BOOK_REPOSITORY: {error}")
    try:
        parser.exit(build(folder, repository))
    except OSError as error:
        parser.exit(1, f"Cannot build the book: {error}\n")


if __name__ == "__main__":
    main()
