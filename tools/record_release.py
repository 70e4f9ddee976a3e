"""Note the hashes of a release's files: `python -m tools.record_release COMMIT`.

The launcher and the grader then know that release's untouched files.
"""

import json
import subprocess
import sys
from pathlib import PurePosixPath

from log_odds.classroom.course.files import COURSE, PATTERNS
from log_odds.classroom.course.hashes import RELEASES, Hashes, hashes_of


def files_at(commit: str) -> dict[str, bytes]:
    def git(*words: str) -> bytes:
        return subprocess.check_output(["git", *words], cwd=COURSE)

    names = git("ls-tree", "-r", "--name-only", commit).decode().splitlines()
    shipped = [name for name in names if any(map(PurePosixPath(name).match, PATTERNS))]
    return {name: git("show", f"{commit}:{name}") for name in shipped}


def record(files: dict[str, bytes]) -> dict[str, Hashes]:
    return {name: hashes_of(name, content) for name, content in files.items()}


if __name__ == "__main__":
    commit = sys.argv[1]
    recorded = json.loads(RELEASES.read_bytes()) | {commit: record(files_at(commit))}
    RELEASES.write_text(json.dumps(recorded, indent=1) + "\n")
