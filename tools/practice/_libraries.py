"""Fetch Pyodide, its NumPy and CodeMirror, and bundle the page's scripts."""

import hashlib
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

SCRIPTS = Path(__file__).with_name("js")
BUNDLES = {"page": "iife", "editor": "esm", "worker": "esm"}
PYODIDE = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json"]
PYODIDE += ["python_stdlib.zip"]
# The wheel must be for the Python of js/package.json's Pyodide.
NUMPY = ["numpy==2.6.0", "--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32"]
NUMPY_SHA256 = "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc"


class Libraries(NamedTuple):
    bundles: dict[str, bytes]
    runtime: dict[str, bytes]
    licences: str


def libraries() -> Libraries:
    if not (npm := shutil.which("npm")):
        raise FileNotFoundError("npm is not on PATH. Install Node.js, which includes it.")
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        shutil.copytree(SCRIPTS, scratch, dirs_exist_ok=True)
        patience = ["--prefer-offline", "--fetch-retries=0", "--fetch-timeout=60000"]
        _output(scratch, npm, "ci", "--ignore-scripts", "--no-audit", *patience)
        esbuild = [npm, "exec", "--offline", "--", "esbuild", "--bundle", "--minify"]
        bundles = {
            script: _output(scratch, *esbuild, f"--format={form}", f"{script}.js")
            for script, form in BUNDLES.items()
        }
        packages = scratch / "node_modules"
        runtime = {file: (packages / "pyodide" / file).read_bytes() for file in PYODIDE}
        notices = sorted({*packages.glob("*/LICENSE"), *packages.glob("@*/*/LICENSE")})
        licences = "\n\n".join(
            f"{path.parent.relative_to(packages).as_posix()}\n\n{path.read_text(encoding='utf-8')}"
            for path in notices
        )
        return Libraries(bundles, runtime | _numpy(scratch), licences)


def _numpy(scratch: Path) -> dict[str, bytes]:
    pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
    _output(scratch, *pip, "--retries=0", "--disable-pip-version-check", *NUMPY)
    (wheel,) = scratch.glob("numpy-*.whl")
    if hashlib.sha256(content := wheel.read_bytes()).hexdigest() != NUMPY_SHA256:
        raise OSError(f"{wheel.name} does not have the SHA-256 that is known for it.")
    return {wheel.name: content}


def _output(folder: Path, *command: str) -> bytes:
    run = subprocess.run(command, cwd=folder, capture_output=True)
    if run.returncode:
        complaint = run.stderr.decode(errors="replace").strip()[:600]
        raise OSError(f"`{Path(command[0]).name} {' '.join(command[1:3])}` failed:\n{complaint}")
    return run.stdout
