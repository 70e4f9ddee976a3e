"""Stop the set-up, with a one-line reason, on a Python that the course cannot run on."""

import platform
import sys

if not (3, 11) <= sys.version_info[:2] <= (3, 13):
    sys.exit(
        f"Log Odds needs Python 3.11 to 3.13, as its pinned TensorFlow does, and this is "
        f"{platform.python_version()}: name another, as in `make lab PYTHON=python3.12`."
    )
