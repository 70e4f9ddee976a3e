"""Resolve the pins from wheels alone, for every supported system: `make platform-test`."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

REQUIREMENTS = Path(__file__).parent.parent / "requirements.txt"
PYTHONS = ["3.11", "3.12", "3.13"]
MACOS = "13.0"
PLATFORMS = {
    "Linux x86-64": "x86_64-manylinux_2_28",
    "Linux Arm": "aarch64-manylinux_2_28",
    "macOS Intel": "x86_64-apple-darwin",
    "macOS Arm": "aarch64-apple-darwin",
    "Windows x86-64": "x86_64-pc-windows-msvc",
    "Windows Arm": "aarch64-pc-windows-msvc",
}
# These two are limits that the README states. JupyterLab needs PyYAML, which lacks this wheel.
UNSUPPORTED = {("Windows Arm", "3.11")}
NO_TENSORFLOW = {"macOS Intel", "Windows Arm"}


def fault(platform: str, python: str) -> str:
    """Why the pins do not install there as the README says, or "" if they do."""
    command = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", "--only-binary=:all:"]
    command += ["--no-annotate", "--no-header", "--python", sys.executable]
    command += ["--python-platform", PLATFORMS[platform], "--python-version", python]
    settings = os.environ | {"MACOSX_DEPLOYMENT_TARGET": MACOS}
    result = subprocess.run([*command, REQUIREMENTS], capture_output=True, text=True, env=settings)
    if result.returncode:
        return result.stderr
    pins = {line.split(" ")[0] for line in REQUIREMENTS.read_text(encoding="utf-8").splitlines()}
    chosen = set(result.stdout.split())
    if unpinned := chosen - pins:
        return f"it also needs {', '.join(sorted(unpinned))}"
    has_tensorflow = any(pin.startswith("tensorflow") for pin in chosen)
    if has_tensorflow == (platform in NO_TENSORFLOW):
        return f"it gets {'' if has_tensorflow else 'no '}TensorFlow"
    return ""


def main() -> None:
    targets = [target for target in product(PLATFORMS, PYTHONS) if target not in UNSUPPORTED]
    with ThreadPoolExecutor(3) as pool:
        faults = list(pool.map(lambda target: fault(*target), targets))
    for (platform, python), reason in zip(targets, faults, strict=True):
        print(f"{platform}, Python {python}: {reason or 'every pin has a wheel'}")
    sys.exit(any(faults))


if __name__ == "__main__":
    main()
