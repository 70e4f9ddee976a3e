"""The files of a download, with its zips opened into a folder of the grader's own."""

import re
import shutil
import tempfile
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path

CLASS_MEGABYTES = 10_000
LEARNER_MEGABYTES = 200
MOST_MEMBERS = 200_000
LITTER = {"__MACOSX", "__pycache__", "site-packages", "node_modules"}
# zipfile raises RuntimeError for a password, and for a method of packing that it lacks.
UNREADABLE = (OSError, ValueError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error)


class Zips:
    """Opens each zip once, under `folder`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._opened: dict[Path, Path] = {}

    def opened(self, path: Path, megabytes: int | None = None) -> Path:
        """A folder with its contents; a folder is its own. A ValueError says why there is none."""
        if not is_zip(path):
            return path
        if path not in self._opened:
            folder = Path(tempfile.mkdtemp(dir=self.folder))
            try:
                _unpack(path, folder, megabytes or LEARNER_MEGABYTES)
            except UNREADABLE as error:
                shutil.rmtree(folder)
                why = getattr(error, "strerror", None) or str(error)
                why = "it needs a password" if "password" in why else why
                raise ValueError(f"{printable(path.name)} could not be read: {why}") from None
            self._opened[path] = folder
        return self._opened[path]


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and path.is_file()


def is_notebook(path: Path) -> bool:
    return path.name.lower().endswith((".ipynb", ".ipynb.json", ".ipynb.txt"))


def contents_of(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if not _is_litter(path.name))


def files_under(folder: Path) -> Iterator[Path]:
    for path in contents_of(folder):
        if path.is_symlink():  # It could lead to another learner's work.
            continue
        if path.is_dir():
            yield from files_under(path)
        elif path.is_file():
            yield path


def printable(name: str) -> str:
    composed = unicodedata.normalize("NFC", name)
    return "".join("?" if unicodedata.category(c) in ("Cc", "Cs") else c for c in composed)


def _is_litter(name: str) -> bool:
    return name.startswith(".") or name in LITTER


def _unpack(path: Path, folder: Path, megabytes: int) -> None:
    try:
        archive = zipfile.ZipFile(path, metadata_encoding="utf-8")  # macOS does not say so.
    except UnicodeDecodeError:
        archive = zipfile.ZipFile(path)
    with archive:
        if len(archive.infolist()) > MOST_MEMBERS:
            raise ValueError(f"it holds over {MOST_MEMBERS:,} files")
        room = megabytes * 10**6
        # Notebooks first, and then the smallest, so that a large data file costs only itself.
        members = sorted(archive.infolist(), key=lambda m: (not _holds_work(m), m.file_size))
        for member in members:
            parts = [part for part in re.split(r"[/\\]", member.filename) if part.strip(".")]
            if not parts or member.filename.endswith(("/", "\\")) or any(map(_is_litter, parts)):
                continue
            if member.file_size > room:
                if _holds_work(member):
                    raise ValueError(f"it holds over {megabytes:,} MB of notebooks and zips")
                return
            room -= member.file_size
            place = folder.joinpath(*(part.replace(":", "_") for part in parts))
            while place.exists():  # A zip can hold one name twice.
                place = place.with_stem(f"{place.stem} (1)")
            place.parent.mkdir(parents=True, exist_ok=True)
            with archive.open(member) as packed, place.open("xb") as file:
                shutil.copyfileobj(packed, file)


def _holds_work(member: zipfile.ZipInfo) -> bool:
    return is_notebook(name := Path(member.filename)) or name.suffix.lower() == ".zip"
