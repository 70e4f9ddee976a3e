import openpyxl
import pytest


@pytest.fixture
def save(tmp_path):
    def save(content, prepare=lambda sheet: None):
        """Text becomes a CSV file, and a list of rows a workbook."""
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.csv"
        if isinstance(content, str):
            path.write_text(content, encoding="utf-8")
            return path
        book = openpyxl.Workbook()
        for row in content:
            book.active.append(row)
        prepare(book.active)
        book.save(path := path.with_suffix(".xlsx"))
        return path

    return save
