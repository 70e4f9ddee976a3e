"""Run a command under Landlock: `python restrict.py RULES COMMAND...`.

Landlock guards files' contents, signals and other processes. A seccomp filter refuses the calls
that it does not cover.
"""

import errno
import json
import os
import sys
from collections.abc import Iterator
from pathlib import Path

import pyseccomp
from py_landlock import AccessFs, Landlock, get_abi_version

SIGNALS_ABI = 6
CLONE_THREAD = 0x10000
FACTS = ["/proc/self", "/proc/cpuinfo", "/proc/meminfo", "/proc/stat", "/dev/urandom"]
REFUSED = """
    socket io_uring_setup fork vfork unshare setns prctl setuid setreuid setresuid setfsuid
    add_key keyctl request_key mq_open mq_unlink inotify_add_watch fanotify_mark
    shmget shmat shmctl msgget msgsnd msgrcv msgctl semget semop semtimedop semctl
    setpriority ioprio_set sched_setscheduler sched_setparam sched_setattr sched_setaffinity
""".split()  # noqa: SIM905
# Copying a file calls these, so they are made to do nothing rather than to fail.
IGNORED = """
    chmod fchmod fchmodat chown fchown lchown fchownat utime utimes futimesat utimensat
    setxattr lsetxattr fsetxattr removexattr lremovexattr fremovexattr
""".split()  # noqa: SIM905
# clone3, fchmodat2, setxattrat, removexattrat and file_setattr: older libseccomps lack the names.
# Told that there is no such call, the C library falls back on one of those above.
ABSENT = [435, 452, 463, 466, 469]
SET_FILE_FLAGS = [0x40086602, 0x401C5820]  # chattr's two ioctls.


def restrict_files(readable: list[Path], hidden: list[Path], scratch: Path) -> None:
    if get_abi_version() < SIGNALS_ABI:
        sys.exit("it needs Linux 6.12 or later")
    rules = Landlock()
    for path in [*readable, *map(Path, FACTS)]:
        if path.is_dir():
            rules.add_path_rule(path, access=AccessFs.READ_DIR)
        for part in _without(hidden, path.resolve()):
            rules.add_path_rule(part, access=AccessFs.READ_FILE | AccessFs.EXECUTE)
    rules.add_path_rule(os.devnull, access=AccessFs.READ_FILE | AccessFs.WRITE_FILE)
    rules.allow_read_write(scratch).add_path_rule(scratch, access=AccessFs.REFER).apply()


def restrict_calls() -> None:
    calls = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
    refuse = pyseccomp.ERRNO(errno.EPERM)
    for name in REFUSED:
        calls.add_rule(refuse, name)
    for name in IGNORED:
        calls.add_rule(pyseccomp.ERRNO(0), name)
    for number in ABSENT:
        calls.add_rule(pyseccomp.ERRNO(errno.ENOSYS), number)
    for request in SET_FILE_FLAGS:
        calls.add_rule(refuse, "ioctl", pyseccomp.Arg(1, pyseccomp.MASKED_EQ, 2**32 - 1, request))
    # Threads but no processes, so that none can be left behind.
    calls.add_rule(refuse, "clone", pyseccomp.Arg(0, pyseccomp.MASKED_EQ, CLONE_THREAD, 0))
    calls.add_rule(refuse, "prlimit64", pyseccomp.Arg(0, pyseccomp.NE, 0))
    # asyncio needs a pair of stream sockets. A datagram one could write to any other.
    for kind in (2, 3):
        calls.add_rule(refuse, "socketpair", pyseccomp.Arg(1, pyseccomp.MASKED_EQ, 0xF, kind))
    calls.load()


def _without(hidden: list[Path], path: Path) -> Iterator[Path]:
    """Landlock can only allow, so a folder that holds a hidden one is allowed part by part."""
    if any(path in folder.parents for folder in hidden):
        for part in path.iterdir():
            if not part.is_symlink():
                yield from _without(hidden, part)
    elif path not in hidden:
        yield path


if __name__ == "__main__":
    given = json.loads(sys.argv[1])
    command = sys.argv[2:]
    restrict_files(
        [*map(Path, given["readable"])], [*map(Path, given["hidden"])], Path(given["scratch"])
    )
    restrict_calls()
    os.execv(command[0], command)
