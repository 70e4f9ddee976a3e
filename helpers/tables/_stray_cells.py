"""Refuse a sheet with a value far from the rest, before calamine fills in every cell between."""

import re
import zipfile
from xml.etree import ElementTree

from openpyxl.utils import column_index_from_string

MOST_SPARSE_CELLS = 2_000_000
LEAST_SHARE_FILLED = 0.02
DECLARED_CORNER = re.compile(rb'dimension ref="\w+:([A-Z]{1,3})(\d+)"')
# A cell that is only formatted has no element inside it.
FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]{1,3})(\d+)"[^>]*+(?<!/)>(?!</)')


def require_no_stray_cell(archive: zipfile.ZipFile, sheet: str) -> None:
    if not (part := _part_of(archive, sheet)):
        return
    with archive.open(part) as file:
        declared = DECLARED_CORNER.search(file.read(4_096))
    # A filled cell takes over ten bytes, so a sheet with this many bytes is small or well filled.
    if declared and _area(*declared.groups()) <= max(MOST_SPARSE_CELLS, part.file_size / 10):
        return
    count = 0
    lowest = (b"A", b"1")
    widest = (b"A", b"1")
    for cell in FILLED_CELL.finditer(archive.read(part)):
        count += 1
        lowest = cell[1], cell[2]  # Rows are stored in order.
        if (len(cell[1]), cell[1]) > (len(widest[0]), widest[0]):
            widest = lowest
    if _area(widest[0], lowest[1]) > max(MOST_SPARSE_CELLS, count / LEAST_SHARE_FILLED):
        corners = " and ".join(sorted({b"".join(cell).decode() for cell in (lowest, widest)}))
        raise ValueError(
            f"The sheet {sheet!r} has only {count:,} values, but they reach {corners}, which is "
            "over the limit for a sheet so empty. Delete the stray cell, or give another sheet."
        )


def _area(letters: bytes, row: bytes) -> int:
    return column_index_from_string(letters.decode()) * int(row)


def _part_of(archive: zipfile.ZipFile, sheet: str) -> zipfile.ZipInfo | None:
    """The file that holds the sheet's cells, if the workbook is laid out in the usual way."""
    try:
        book = ElementTree.fromstring(archive.read("xl/workbook.xml"))
        links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
        entry = {one.get("name"): one.attrib for one in book.iterfind(".//{*}sheet")}[sheet]
        ids = {value for name, value in entry.items() if name.endswith("}id")}
        target = next(link.attrib["Target"] for link in links if link.get("Id") in ids)
        return archive.getinfo(target[1:] if target.startswith("/") else f"xl/{target}")
    except (KeyError, StopIteration):
        return None
