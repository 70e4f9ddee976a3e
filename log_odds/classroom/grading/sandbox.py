"""Choose what confines a learner's code, and say what that code may see."""

import json
import os
import shutil
import site
import sys
import sysconfig
from collections.abc import Callable, Iterable
from importlib.util import find_spec
from pathlib import Path

from log_odds.classroom.course.files import COURSE, PACKAGES

# Given a scratch folder, the words to put before a command.
Sandbox = Callable[[Path], list[str]]

HIDDEN = [COURSE.resolve() / "notebooks", COURSE.resolve() / "docs"]  # Both give answers away.
SYSTEM = [
    *(f"{top}/{name}" for top in ("", "/usr") for name in ("bin", "sbin", "lib", "lib64")),
    "/usr/local/bin",
    "/usr/local/lib",
    "/usr/share/fonts",
    "/usr/share/zoneinfo",
    "/etc/alternatives",
    "/etc/ld.so.cache",
    "/sys/devices/system/cpu",
]
NOBODY = 65534


def bubblewrap(scratch: Path) -> list[str]:
    if not (program := shutil.which("bwrap")):
        raise OSError("it is not installed")
    words = [program, "--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"]
    words += ["--proc", "/proc", "--dev", "/dev"]
    for shared in ("/tmp", "/dev/shm"):
        words += ["--bind", str(scratch / "tmp"), shared]
    for path in readable():
        words += ["--ro-bind", str(path), str(path)]
    for path in _hidden_among(readable()):
        words += ["--tmpfs", str(path), "--remount-ro", str(path)]
    words += ["--bind", str(scratch), str(scratch)]
    return [*words, "--remount-ro", "/dev", "--remount-ro", "/", "--"]


def landlock(scratch: Path) -> list[str]:
    if not (program := shutil.which("setpriv")):
        raise OSError("it needs Linux, with util-linux's setpriv")
    words = [program, "--pdeathsig", "KILL"]
    if os.geteuid() == 0:
        words += ["--bounding-set", "-all", "--inh-caps", "-all"]
    rules = {"readable": readable(), "hidden": HIDDEN, "scratch": scratch}
    script = Path(__file__).with_name("restrict.py")
    return [*words, sys.executable, "-P", str(script), json.dumps(rules, default=str)]


def spare_account(scratch: Path) -> list[str]:
    """For root, in a container that holds one learner's work and is then thrown away."""
    for path in [scratch, *scratch.rglob("*")]:
        os.chown(path, NOBODY, NOBODY)
    return ["setpriv", f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups", "--no-new-privs"]


def unconfined(scratch: Path) -> list[str]:
    return []


SANDBOXES: dict[str, Sandbox] = {"bubblewrap": bubblewrap, "Landlock": landlock}


def import_folders() -> list[Path]:
    """Where this Python finds its packages. Its other paths may be the teacher's own folders."""
    folders = [*site.getsitepackages()]
    if site.ENABLE_USER_SITE:
        folders.append(site.getusersitepackages())
    if (numpy := find_spec("numpy")) and numpy.origin:
        folders.append(str(Path(numpy.origin).parents[1]))
    return [Path(folder) for folder in dict.fromkeys(folders)]


def readable() -> list[Path]:
    """The system's programs, this Python, and the course's code and data."""
    paths = [*map(Path, SYSTEM), *import_folders(), *PACKAGES, COURSE / "data"]
    paths.append(Path(sysconfig.get_path("stdlib")))
    for prefix in (sys.prefix, sys.base_prefix):
        paths += [Path(prefix, name) for name in ("bin", "lib", "lib64", "pyvenv.cfg")]
    paths += [path.resolve() for path in [*paths, Path(sys.executable)]]
    found = {path for path in paths if path.exists()}
    return sorted(path for path in found if not found.intersection(path.parents))


def require_out_of_sight(paths: Iterable[Path]) -> None:
    for path in paths:
        if open_folder := set(readable()).intersection([path.resolve(), *path.resolve().parents]):
            raise ValueError(
                f"Learners' code could read {path}, since it needs what is in {open_folder.pop()}. "
                "Choose a place outside that."
            )


def _hidden_among(folders: list[Path]) -> list[Path]:
    """A folder that is reached through a link is mounted twice, and must be hidden in both."""
    return [
        folder / hidden.relative_to(folder.resolve())
        for folder in folders
        for hidden in HIDDEN
        if hidden.exists() and hidden.is_relative_to(folder.resolve())
    ]
