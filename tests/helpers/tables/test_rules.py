"""Each rule of `read_table` and of the labels, on both sides of its limit."""

import datetime as dt
import re
import warnings

import numpy as np
import pandas as pd
import pytest

from helpers import tables
from helpers.tables import _limits, binary_labels, class_labels, read_table
from tests.helpers.tables.test_misreads import column, notes


def outcome(path, **options):
    """The error, or else the notes."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return notes(read_table(path, **options))
    except ValueError as error:
        return f"Refused: {error}"


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("mark", "group"), [".,", ",.", ", ", ".'", ",\u00a0", ",\u202f", ".’"])
def test_numbers_come_back_however_they_were_formatted(save, seed, mark, group):
    rng = np.random.default_rng(seed)
    values = (rng.normal(size=30) * 10.0 ** rng.integers(0, 9, 30)).round(2)
    sign = ["-{}", "({})", "{}-", "−{}"][seed]
    cells = [f"{abs(v):,.2f}".translate({ord("."): mark, ord(","): group}) for v in values]
    cells = [sign.format(cell) if v < 0 else cell for cell, v in zip(cells, values, strict=True)]
    assert read_table(save(column(*cells))).value.tolist() == values.tolist()


@pytest.mark.parametrize(
    "form", ["%d/%m/%Y %H:%M", "%m-%d-%y %I:%M %p", "%d.%m.%Y %H:%M:%S", "%B %d, %Y %H:%M"]
)
def test_dates_come_back_however_they_were_formatted(save, form):
    minutes = np.random.default_rng(0).integers(0, 10**7, 60)
    times = pd.Timestamp("2005-01-01") + pd.to_timedelta(minutes, "min")
    assert read_table(save(column(*times.strftime(form)))).value.tolist() == times.tolist()


@pytest.mark.parametrize(
    ("cells", "options", "values"),
    [
        (["1E3", ".5", "2."], {}, [1000.0, 0.5, 2.0]),
        (["1e15", "3"], {}, [10**15, 3]),
        (["9.007199254740992e15", "3"], {}, [2.0**53, 3.0]),
        (["€-3", "4"], {}, [-3, 4]),
        (["12 zł", "3,5 zł"], {}, [12.0, 3.5]),
        (["5 Kč"], {}, [5]),
        (["1,00,000"], {"decimal": ","}, ["1,00,000"]),
        (["13/01/2024", "12/02/2024"], {}, [dt.datetime(2024, 1, 13), dt.datetime(2024, 2, 12)]),
        (["12/13/2024"], {}, [dt.datetime(2024, 12, 13)]),
        (["11-02-01"], {"yearfirst": True}, [dt.datetime(2011, 2, 1)]),
        (["01/02/2024"], {"dayfirst": False}, [dt.datetime(2024, 1, 2)]),
        (
            ["25/12/20", "25/12/21", "25/12/2021"],
            {"latest_year": 2020},
            [dt.datetime(year, 12, 25) for year in (2020, 1921, 2021)],
        ),
    ],
)
def test_a_columns_values_and_their_kind(save, cells, options, values):
    got = read_table(save(column(*cells)), **options).value
    pd.testing.assert_series_equal(got, pd.Series(values, name="value"))


@pytest.mark.parametrize(
    "mark", [*"?-–—.", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null"]
)
def test_each_documented_mark_is_missing(save, mark):
    table = read_table(save(column("x", mark)))
    assert table.value.isna().tolist() == [False, True]
    assert f"Read {[mark]} as missing" in notes(table)


STRAY, STAYS = "^Refused: .*'a' on line 2, unlike", "'a' on line 2, so it stays text"


@pytest.mark.parametrize(
    ("cells", "said"),
    [
        ([*"abc", *range(58)], STRAY),
        ([*"abc", *range(57)], STAYS),
        ([*"ab", *range(3)], STRAY),
        ([*"ab", *range(2)], STAYS),
        ([*"abc", 1], STAYS),
        ([*"abcd", 1], "^$"),
        (["a", *[1] * 9], STRAY),
        (["a", "b", "c", *["1 kg"] * 4], STAYS),
        (["a", "1 kg"], "^$"),
        (["a", "", "", "", 1, 2], STRAY),
        (["a", "2024-01-01", "2024-01-02"], STRAY),
        (["1", "007"], "'007' on line 3, which looks like a code"),
        (["1", "1e999"], "^Refused: .*'1e999' on line 3, which is too large"),
        (["1", "$2"], r"'\$2' on line 3, and was read as numbers, without its \$"),
        (["2024-01-01", "2024-02-30"], "^Refused: .*'2024-02-30' on line 3, which is not a date"),
        (["13/01/2024", "01/13/2024"], "^Refused: .*'13/01/2024' on line 2, and the day or"),
        (["2030-01-01", "15/12/20", "25/12/21"], "'25/12/21' on line 4, read as 2021-12-25"),
        (["2024-01-01", "9999-01-01"], "'9999-01-01' on line 3, a likely code"),
        (["2024-01-01", "25/12/2020"], "^$"),
        (["1", "1.200"], r"'1.200' on line 3, where the mark.*decimal='\.'"),
        (["x" * 41, 1, 2], r"has 'x{40}' on line 2.*missing=\['x{40}'\].*text=\['value'\]"),
    ],
)
def test_what_is_said_about_a_column(save, cells, said):
    assert re.search(said, outcome(save(column(*cells))))


@pytest.mark.parametrize(
    ("content", "options", "said"),
    [
        ("a,b\n1,x\n2,y\n", {}, "^$"),
        ("a;b\n1;2\n3,5;4\n", {}, r"^Commas are decimal marks in \['a'\]\. [^\n]*$"),
        ("a;b;c\n1,5;1,5;1,5\n", {}, r"in \['a', 'b', 'c'\]\. "),
        ("a;b;c;d\n1,5;1,5;1,5;1,5\n", {}, r"in \['a', 'b', 'c'\] and 1 more\. "),
        ("a;b\n1.5;1.200\n", {}, r"read with decimal='\.'"),
        ("a;b\n1,2;1.200\n", {}, "read with decimal=','"),
        ("a\tb\tc\n1.5\t32,5\t1,200\n", {}, "^Refused: Column 'c'"),
        ([["a", "b"], [2, "61,464"]], {}, "^Refused: Column 'b'"),
        ([["a"], [0.5], ["12%"]], {}, "^Refused: .*'0.5' on line 2, among percentages"),
        (column("13/01/2024"), {"dayfirst": False}, "^Refused: .*'13/01/2024'.*dayfirst right"),
        ("1,2\n3,4\n", {}, "^No header.*header_line=1"),
        ("a,,b\n1,,2\n", {}, r"^Skipped 1 column\(s\)"),
        ("a,a,a\n1,2,3\n", {}, r"now 'a \(2\)'.\n.*now 'a \(3\)'"),
        ("T" * 61 + "\na,b\n1,2\n", {}, "above the table: 'T{60}'"),
        ("My,title,,,\na,b,c,d,e\n1,2,3,4,5\n", {}, "above the table: 'My title'"),
        ('a,b\n1,x\n2,"y\nz"\n3,"y\nz"\n', {}, r"^2 row\(s\) run over several lines, from line 3"),
        ('a,b\n1,x\n"2,y\n', {"skip_lines": [2]}, r"^Refused: Line 3.*skip_lines=\[2, 3\]"),
        ("a,b\n1,2\n3,4\n5\n", {}, r"Line 4 has 1 cells where most have 2.*columns\. Mend"),
        ("a,b\n1,2\n3,4\n5\n6,7,8\n", {}, r"Line 4 .* 2 lines are like this.*=\[4, 5\]"),
        ("a,b,c\n" * 20 + "x\n" * 11, {}, r"=\[21, .*, 30\]"),
        ("a,b\nx,1,2\ny,3,4\n", {"header_line": 1}, "one name short"),
        ("a\nx,1\ny,3\n", {"header_line": 1}, "^Refused: Line 1 has 1 cells"),
        ("a,5\nx,1,2\ny,3,4\n", {"header_line": 1}, "^Refused: Line 1 has 2 cells"),
        ("a,b\n\n1,2\n", {"header_line": 2}, "^Refused: header_line=2"),
        ("a,b\n1,2\n", {"decimal": ";"}, "^Refused: decimal must"),
        ("a,b\n1,2\n", {"sep": ", "}, "^Refused: sep must be one character"),
        ("a,b\n1,2\n", {"text": ["c"]}, "^Refused: There is no column 'c'"),
        ("Hi\na,b\n1,2\n", {"as_given": True}, "^Skipped line 1"),
        ("a,b\nx,1\nGRAND TOTAL:,1\n", {}, "^Column 'a' has 'GRAND TOTAL:' on line 3[^\n]*$"),
        ("a,b\nsum,1\n" + "x,1\n" * 9, {}, "'sum' on line 2"),
        ("a,b\nsum,1\n" + "x,1\n" * 10, {}, "^$"),
        ("a,b\nx,1\ntotally,1\ny,\n", {}, "^$"),
        ("a,b,c\nx,1,2\n,3,\n", {}, "^$"),
        ("a,b,c\nx,y,2\n," + "z" * 41 + ",\n", {}, "^Column 'b' has 'z{40}' on line 3"),
        ([], {}, "^Refused: The file is empty"),
        ([["a"], [1]], {"sheet": "other"}, "^Refused: .*sheet='Sheet'"),
    ],
)
def test_what_is_said_about_a_file(save, content, options, said):
    assert re.search(said, outcome(save(content), **options))


@pytest.mark.parametrize(
    ("content", "options", "names", "rows"),
    [
        ("a|b\n1|2\n", {}, "a,b", 1),
        ("a:b\n1:2\n", {"sep": ":"}, "a,b", 1),
        ("sep=:\na:b\n1:2\n", {}, "a,b", 1),
        ("sep=:\na:b;c\n1:2;3\n", {"sep": ";"}, "a:b,c", 1),
        ("a;b\n1,2,3\n4,5,6\n7,8,9\n1;2\n", {"skip_lines": [2, 3, 4]}, "a,b", 1),
        ("a,b\n1,2\n\x1a", {}, "a,b", 1),
        ("\ufeffa,b\n1,2\n", {"encoding": "utf-8"}, "a,b", 1),
        ("e\u0301  x,b\n1,2\n", {}, "é x,b", 1),
        ("x,y\na,b\n1,2\n", {"header_line": 2}, "a,b", 1),
        ("a,,c\n1,2,3\n", {}, "a,column 2,c", 1),
        ("a,b\nx,y\n", {}, "a,b", 1),
        ("a,b\na,b\nx,y\n", {}, "column 1,column 2", 3),
        ("ham,see you\nham,hi\n", {}, "ham,see you", 1),
        ("ham,see you soon\nham,hi\n", {}, "column 1,column 2", 2),
        ("x,1\nx,2\n", {}, "column 1,column 2", 2),
        ("?,1\n5,2\n", {}, "column 1,column 2", 2),
        (",1\n5,2\n", {}, "column 1,column 2", 2),
        ("1,2\n5,9\n", {}, "column 1,column 2", 2),
        ("1,2,4\n5,9,3\n", {}, "column 1,column 2,column 3", 2),
        ("1.5,2,3\n5,9,3\n", {}, "column 1,column 2,column 3", 2),
        ("a,b,2024\n1,2,3\n", {}, "a,b,2024", 1),
        ("a,b,2024\n?,,3\n?,,3\n1,2,3\n", {}, "a,b,2024", 3),
        ("a,b,\n1,2,3\n4,5,6\n", {}, "a,b,column 3", 2),
        ("A,title,,\na,b,c,d\n1,2,3,4\n", {}, "a,b,c,d", 1),
        ("A,long,title\na,b,c,d\n1,2,3,4\n5,6,7,8\n", {}, "a,b,c,d", 2),
        ("2024\na,b\n1,2\n", {}, "a,b", 1),
        ([["a", "b"], [1, 2], ["x", "y"], [3, 4]], {"skip_lines": [3]}, "a,b", 2),
    ],
)
def test_where_the_table_is_found(save, content, options, names, rows):
    table = read_table(save(content), **options)
    assert (",".join(table), list(table.index)) == (names, list(range(rows)))


def test_quotes_round_a_whole_cell_are_quoting_in_a_file_of_tabs(save):
    table = read_table(save('Title\n\na\tb\n1\t "say ""hi""" \n2\t5" nail\n'))
    assert table.b.tolist() == ['say "hi"', '5" nail']


@pytest.mark.parametrize("suffix", [".XLSX", ".xlsm"])
def test_a_workbook_is_known_by_either_ending(save, suffix):
    path = save([["a", "b"], [1e20, True], [2.5, 1]])
    table = read_table(path.rename(path.with_suffix(suffix)), as_given=True)
    assert repr(table.to_dict("index")) == repr(
        {0: {"a": 1e20, "b": "True"}, 1: {"a": 2.5, "b": 1}}
    )


@pytest.mark.parametrize("name", ["skip_lines", "missing", "not_missing", "text", "allow_unseen"])
@pytest.mark.parametrize("value", ["a", 3])
def test_a_lone_value_is_shown_as_the_list_that_is_needed(save, name, value):
    with pytest.raises(TypeError, match=re.escape(f"{name}={[value]}")):
        read_table(save("a\n1\n"), **{name: value})


def test_an_absent_file_is_named(tmp_path):
    with pytest.raises(FileNotFoundError, match="absent.csv'. Paths start from"):
        read_table(tmp_path / "absent.csv")


@pytest.mark.parametrize(
    ("content", "limit", "size", "unit"),
    [
        ("a,b\n1,2\n3,4\n", "MOST_LINES", 3, "lines"),
        ("a,b\r1,2\r3,4\r", "MOST_LINES", 3, "lines"),
        ("a,b\n1,2\n3,4\n", "MOST_CELLS", 6, "cells"),
        ([list("abc"), [1, 2, 3], [1, 2, 3], [1, 2, 3]], "MOST_CELLS", 12, "cells"),
    ],
)
def test_a_table_may_reach_a_limit_but_not_pass_it(save, monkeypatch, content, limit, size, unit):
    monkeypatch.setattr(_limits, limit, size)
    assert outcome(path := save(content)) == ""
    monkeypatch.setattr(_limits, limit, size - 1)
    assert f"over {size - 1} {unit}." in outcome(path)


def test_a_workbook_is_measured_unpacked(save, monkeypatch):
    monkeypatch.setattr(_limits, "MOST_MEGABYTES", 0.03)
    assert "over 0.03 MB" in outcome(save([["a"], ["x" * 30_000]]))


FIFTY = [f"v{n}" for n in range(50)]


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ([10, 20], [0, 30], "^$"),
        ([10, 20], [15, -1, 31], r"has 2 value\(s\) far .* 10 to 20, such as -1\."),
        ([10.5, 20], [99], "far outside"),
        (["a"], ["A", "b"], r"has 1 value\(s\) not seen before, such as b\."),
        (FIFTY, ["new"], "not seen before"),
        ([*FIFTY, "more"], ["new"], "^$"),
        (["", ""], [""], "^$"),
        ([1, 2], ["x"], r"^Refused: .*'x' on line 2, where the earlier table has numbers, with d"),
        (["2024-01-01"], [5], r"^Refused: .*'5' on line 2, where the earlier table has dates\. "),
        (["$1", "$3"], [2], "^$"),
        ([1, 3], ["$2"], r"without its \$"),
        (["1%"], [1], "^Refused: .*'1' on line 2, but the earlier unit was '%'"),
        (["1%"], [""], "is empty"),
    ],
)
def test_what_is_said_about_a_second_file(save, old, new, said):
    like = read_table(save(column(*old)))[["value"]]
    assert re.search(said, outcome(save(column(*new)), like=like))


def test_a_surprise_is_warned_of_at_the_callers_line_whichever_column_has_it(save):
    like = pd.DataFrame({"a": [*FIFTY, "more"], "b": np.uint8(range(51))})
    with pytest.warns(UserWarning, match="'b' has 1 value.* far") as caught:
        read_table(save("a,b\nx,200\n"), like=like)
    assert caught[0].filename == __file__


def test_numbers_that_are_now_kept_as_text_have_no_range(save):
    like = read_table(save(column(1, 2)))
    assert "not seen before" in outcome(save(column("x")), like=like, text=["value"])


def test_only_a_cell_merged_down_one_column_fills_its_rows(save):
    def merge(sheet):
        sheet.merge_cells("A2:B3")
        sheet.merge_cells("C2:C3")

    table = read_table(save([list("abc"), list("xyz"), [], list("pqr")], merge))
    assert table.fillna("").to_numpy().tolist() == [["x", "", "z"], ["", "", "z"], list("pqr")]


def test_an_earlier_table_settles_whether_there_is_a_header(save):
    named = read_table(save("a,b,c,d\n1,2,3,4\n"))
    assert list(read_table(save("a,b,7,8\n1,2,3,4\n"), like=named)) == ["a", "b", "7", "8"]
    assert "could be column names" in outcome(save("a,6,7,8\n1,2,3,4\n"), like=named)
    numbered = read_table(save("x,y\nz,w\n"), header_line=0)
    assert len(read_table(save("x,y\nz,w\n"), like=numbered)) == 2


def test_five_rows_and_five_hundred_classes_are_enough():
    table = pd.DataFrame({"n": [*range(500)] * 5})
    assert class_labels(table, "n").nunique() == 500
    assert class_labels(table, "n", unknown=0).isna().sum() == 5
    with pytest.raises(ValueError, match="Class '0' of 'n' has 4 row"):
        class_labels(table[1:], "n")


@pytest.mark.parametrize(
    ("values", "positive", "said"),
    [
        (["a", "b"], ["a", "b"], "lists every value"),
        (["a", "b"], ("a", "c"), "never holds 'c'"),
        ([None, None], "a", "only missing values"),
        (["a", "A"], "a", r"only \['a'\]"),
    ],
)
def test_a_target_needs_two_sides(values, positive, said):
    with pytest.raises(ValueError, match=said):
        binary_labels(pd.DataFrame({"y": values * 5}), "y", positive)


@pytest.mark.parametrize(
    ("one", "same", "other"),
    [
        ("a b", " A \t Ｂ", "ab"),
        ("1" * 18, "1" * 18, "1" * 17 + "2"),
        ("1.1", 1.1, "1.10"),
        ("12000", 12e3, "12E3"),
        ("7", 7, "007"),
        (1, "1.00", "1.000"),
        (-1.0, "-1,0", "1"),
        (True, "TRUE", "yes"),
    ],
)
def test_which_spellings_are_one_label(one, same, other):
    labels = binary_labels(pd.DataFrame({"y": [one, same, other] * 5}), "y", one)
    assert labels.tolist() == [1, 1, 0] * 5


def test_near_names_are_offered_whatever_their_case():
    with pytest.raises(ValueError, match=r"no column 'age'\. Did you mean 'AGE' or 'AGES'\?$"):
        class_labels(pd.DataFrame(columns=["AGE", "AGES", 7]), "age")


def test_a_star_import_gives_every_public_name():
    exec("from helpers.tables import *", names := {})
    assert {name for name in dir(tables) if name[0] != "_"} <= set(names)
