"""Write a file whole, or not at all."""

import os
import secrets
import stat
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path


def write_whole(path: Path, content: bytes, *, like: Path | None = None) -> None:
    """After any failure, `path` holds either what it held before or all of `content`.

    It takes the mode and the owner of `like`, or else of the file that it replaces.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}.tmp")
    original = like or path
    has_original = original.is_file()
    try:
        opener = partial(os.open, mode=0o600 if has_original else 0o666)
        with open(draft, "xb", opener=opener) as file:
            if has_original:
                _copy_access(original.stat(), file.fileno())
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _copy_access(original: os.stat_result, descriptor: int) -> None:
    if sys.platform == "win32":
        return  # There a file takes its folder's permissions.
    # Only root can give a file away, and some disks have neither owners nor modes.
    for owner, group in [(-1, original.st_gid), (original.st_uid, -1)]:
        with suppress(OSError):
            os.fchown(descriptor, owner, group)
    with suppress(OSError):
        os.fchmod(descriptor, stat.S_IMODE(original.st_mode))
