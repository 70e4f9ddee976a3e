from datetime import time, timedelta
from types import SimpleNamespace

import pandas as pd
import pytest
from python_calamine import CalamineWorkbook

from helpers.tables import _workbook, read_table

ROWS = [["a", "b"], [1, 5]]


def with_sheets(**states):
    def prepare(sheet):
        for name, state in states.items():
            other = sheet.parent.create_sheet(name, 0)
            other.sheet_state = state
            other.append([name])
            other.append([7])
        sheet.parent.active = sheet

    return prepare


@pytest.mark.parametrize("state", ["hidden", "veryHidden"])
def test_a_hidden_sheet_is_read_only_by_name(save, state):
    path = save(ROWS, with_sheets(lookup=state))
    assert list(read_table(path)) == ["a", "b"]
    assert list(read_table(path, sheet="lookup")) == ["lookup"]


def test_a_hidden_sheet_is_offered_only_if_no_other_has_data(save):
    with pytest.raises(ValueError, match=r"are \['other', 'Sheet'\]"):
        read_table(save(ROWS, with_sheets(other="visible", lookup="hidden")))
    with pytest.raises(ValueError, match="No visible sheet.*'lookup'"):
        read_table(save([], with_sheets(lookup="hidden")))


@pytest.mark.parametrize("cell", ["BA1048576", "C1048576", "XFD2000"])
def test_a_stray_cell_is_refused_before_the_sheet_is_loaded(save, monkeypatch, cell):
    class Unloadable:
        def __init__(self, path):
            book = CalamineWorkbook.from_path(path)
            self.sheets_metadata, self.sheet_names = book.sheets_metadata, book.sheet_names
            book.close()

        def __enter__(self):
            return self

        def __exit__(self, *error):
            pass

    monkeypatch.setattr(_workbook, "CalamineWorkbook", SimpleNamespace(from_path=Unloadable))
    with pytest.raises(ValueError, match=f"'Sheet' has only 5 values, but they reach {cell},"):
        read_table(save(ROWS, lambda sheet: sheet.__setitem__(cell, "x")))


def test_a_stray_cell_on_a_hidden_sheet_does_no_harm(save):
    def prepare(sheet):
        with_sheets(lookup="hidden")(sheet)
        sheet.parent["lookup"]["BA1048576"] = 1

    assert list(read_table(save(ROWS, prepare))) == ["a", "b"]


def test_durations_are_seconds_here_and_in_the_next_file(save):
    waits = [timedelta(minutes=90), timedelta(days=2), time(0, 1, 5)]
    table = read_table(save([["wait"], *zip(waits)]))
    assert table.wait.tolist() == [5_400, 172_800, 65]
    assert read_table(save("wait\n25:00:30\n"), like=table).wait.tolist() == [90_030]


def test_a_duration_is_not_mixed_with_other_numbers(save):
    with pytest.raises(ValueError, match="'wait'.* time among numbers"):
        read_table(save([["wait"], [timedelta(hours=1)], [5]]))
    with pytest.raises(ValueError, match="'wait'.* unlike the earlier numbers"):
        read_table(save([["wait"], [timedelta(hours=1)]]), like=read_table(save("wait\n5\n")))


def test_durations_that_an_earlier_table_held_as_text_stay_text(save):
    like = pd.DataFrame({"wait": ["1:30:00"]})
    assert read_table(save([["wait"], [timedelta(minutes=90)]]), like=like).wait[0] == "1:30:00"
