"""The one folder that a learner's code may write to."""

import os
import shutil
import stat
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

BLOCK = 4_096  # What even an empty file costs.


@contextmanager
def scratch_folder() -> Iterator[Path]:
    scratch = Path(tempfile.mkdtemp(prefix="log-odds-")).resolve()
    try:
        (scratch / "tmp").mkdir()
        yield scratch
    finally:
        # TemporaryDirectory's own cleaning follows a learner's links, before Python 3.11.8.
        with suppress(OSError, RecursionError):
            for folder, inner, _ in os.walk(scratch):
                for path in (Path(folder, name) for name in inner):
                    if not path.is_symlink():
                        path.chmod(stat.S_IRWXU)
            shutil.rmtree(scratch, ignore_errors=True)


def holds_more_than(most: float, scratch: Path, processes: list[psutil.Process]) -> bool:
    """A folder that cannot be looked into counts as full."""
    try:
        for size in _sizes(scratch, processes):
            most -= max(size, BLOCK)
            if most < 0:
                return True
    except OSError:
        return True
    return False


def _sizes(scratch: Path, processes: list[psutil.Process]) -> Iterator[int]:
    folders = [str(scratch)]
    while folders:
        with suppress(FileNotFoundError, NotADirectoryError), os.scandir(folders.pop()) as entries:
            for entry in entries:
                if entry.is_dir(follow_symlinks=False):
                    folders.append(entry.path)
                yield entry.stat(follow_symlinks=False).st_size
    # A deleted file keeps its room while it is open.
    for process in processes:
        with suppress(OSError):
            for opened in Path(f"/proc/{process.pid}/fd").iterdir():
                with suppress(OSError):
                    facts = opened.stat()
                    if facts.st_nlink == 0:
                        yield facts.st_size
