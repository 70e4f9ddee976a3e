"""From bytes to text, with no character lost."""

import re

import chardet

from helpers.tables._lines import lines_of

UNICODE = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-32"]
# Offered a second single-byte code page, chardet takes a Western file's £ or ° for a letter of it.
CODE_PAGES = ["cp1252", "gb18030", "big5hkscs", "cp932", "cp949"]
LOST = re.compile("[\udc80-\udcff]")  # What "surrogateescape" makes of a byte that it cannot read.


def decode(data: bytes, encoding: str | None, skip: set[int], notes: list[str]) -> str:
    name = encoding or _detected(data)
    try:
        text = data.decode(name, "surrogateescape").removeprefix("\ufeff").rstrip("\x1a")
    except LookupError:
        raise ValueError(
            f"There is no encoding {name!r}. What Windows calls ANSI is encoding='cp1252' in "
            "Western Europe and the Americas. Others are 'utf-8', 'cp1250', 'cp1251' and 'gbk'."
        ) from None
    except UnicodeError as error:
        raise ValueError(f"The file is not {name} ({error}). Give another encoding.") from None
    if "\0" in text:
        raise ValueError("The file is not text (older .xls will not do), or needs encoding named.")
    if text.isascii():
        return text
    if not encoding and not name.startswith("utf"):
        _refuse_damaged_utf8(data)
        notes.append(f"Read as {name}. If {_example(text)!r} looks wrong, give encoding.")
    if "\ufffd" in text:
        notes.append("The file holds \ufffd, the mark of a character lost before it was saved.")
    return _without_lost(text, name, skip)


def _example(text: str) -> str:
    at = next(re.finditer(r"[^\0-\x7f]", text)).start()
    return re.findall(r"\w*[^\0-\x7f]\w*", text[max(0, at - 20) : at + 20])[0]


def _detected(data: bytes) -> str:
    found = chardet.detect(
        data, include_encodings=UNICODE + CODE_PAGES, max_bytes=len(data) + 1, compat_names=False
    )
    return found["encoding"] or "utf-8"  # It names none for a file with control codes.


def _refuse_damaged_utf8(data: bytes) -> None:
    """One stray byte makes UTF-8 pass for a code page, which garbles every other accent."""
    kept = data.decode("utf-8", "ignore")
    stray = len(data) - len(kept.encode())
    whole = len(kept) - len(kept.encode("ascii", "ignore"))
    if whole >= stray:
        _without_lost(data.decode("utf-8", "surrogateescape"), "utf-8", set())


def _without_lost(text: str, name: str, skip: set[int]) -> str:
    """Bytes that are no character are an error, except on lines that are to be skipped."""
    if not LOST.search(text):
        return text
    text = LOST.sub("\0", text)
    lost = [number for number, line in enumerate(lines_of(text, skip), start=1) if "\0" in line]
    if lost:
        raise ValueError(
            f"{len(lost):,} line(s), from line {lost[0]}, have bytes that are not {name}, so "
            "characters would be lost. Mend them, give the right encoding, such as "
            f"encoding='cp1250', or give encoding={name!r} with "
            f"skip_lines={sorted({*skip, *lost[:10]})}."
        )
    return text.replace("\0", "")
