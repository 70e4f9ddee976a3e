"""Fetch the parts of reveal.js and MathJax that a deck needs, from npm."""

import re
import shutil
import subprocess
import tarfile
import tempfile
from pathlib import Path

LIBRARIES = {
    ("reveal.js", "6.0.2"): ["LICENSE", "dist/reveal.css", "dist/reveal.js"],
    ("mathjax", "3.2.2"): ["LICENSE", "es5/tex-svg-full.js"],
}


def libraries(wanted_from: dict[tuple[str, str], list[str]] = LIBRARIES) -> dict[str, bytes]:
    """The files that are wanted from each package, which is given by name and version."""
    npm = shutil.which("npm")
    if npm is None:
        raise FileNotFoundError("npm is not on PATH. Install Node.js, which includes it.")
    packages = [f"{name}@{version}" for name, version in wanted_from]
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
        for (name, version), wanted in wanted_from.items():
            with tarfile.open(Path(scratch) / f"{name}-{version}.tgz") as archive:
                for member in wanted:
                    file = archive.extractfile(f"package/{member}")
                    assert file is not None
                    files[f"{name}/{member}"] = file.read()
    return files
