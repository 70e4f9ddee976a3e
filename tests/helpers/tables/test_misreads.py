"""Small files that could be misread in silence, and a second file read as the first was."""

import datetime as dt
import re
import warnings

import pandas as pd
import pytest

from helpers.tables import _delimited, _limits, read_table, write_table


def notes(table):
    return "\n".join(table.attrs["notes"])


def column(*cells, sep="\t"):
    return f"n{sep}value\n" + "".join(f"{n}{sep}{cell}\n" for n, cell in enumerate(cells))


def test_a_stored_number_is_never_parsed_again(save):
    table = read_table(save([["a", "b"], [1.234, 0.1 + 0.2], ["2,5", 1e-30]]))
    assert table.to_dict("list") == {"a": [1.234, 2.5], "b": [pytest.approx(0.3), 1e-30]}


def test_stored_and_written_dates_and_truth_values(save):
    table = read_table(save([["a", "b"], [dt.date(2024, 1, 2), True], ["25/03/2024", False]]))
    assert table.a.tolist() == [pd.Timestamp("2024-01-02"), pd.Timestamp("2024-03-25")]
    assert table.b.tolist() == ["True", "False"]


def test_a_merged_value_is_in_each_of_its_rows(save):
    def merge(sheet):
        sheet.merge_cells("A1:B1")
        sheet.merge_cells("A3:A4")

    rows = [["Survey"], ["town", "n"], ["Ayr", 1], [None, 2], [None, 3]]
    assert read_table(save(rows, merge)).town.fillna("").tolist() == ["Ayr", "Ayr", ""]


def test_a_formatted_empty_cell_is_not_part_of_the_table(save):
    def format_far_away(sheet):
        sheet["XFD1"].number_format = "0.0"

    assert read_table(save([["a", "b"], *[[1, 2]] * 4_000], format_far_away)).shape == (4_000, 2)


def test_a_value_in_a_far_corner_is_refused(save):
    with pytest.raises(ValueError, match="limit"):
        read_table(save([["a"], [1]], lambda sheet: sheet.cell(1_000_000, 16_000, 1)))


@pytest.mark.parametrize("sep", ",;\t")
@pytest.mark.parametrize("others", [("1.5", "1.250"), ("1.5", '"1,200"')])
def test_a_column_of_choices_changes_no_other(save, sep, others):
    rows = [["a", "b", "choices"], [*others, '"1,2"'], [*others, "3"]]
    with_it, without = ("".join(sep.join(row[:n]) + "\n" for row in rows) for n in (3, 2))
    table = read_table(save(with_it), decimal={"choices": ","})
    pd.testing.assert_frame_equal(table[["a", "b"]], read_table(save(without)))


def test_an_unclear_mark_is_not_read_against_the_other_columns(save):
    assert read_table(save([["a", "b"], [2.5, "61,464"]])).b[0] == 61_464
    with pytest.raises(ValueError, match="'a'.*decimal="):
        read_table(save("a\tb\n1.200\t12,88\n"))


def test_a_column_of_choices_alone_settles_nothing_in_a_comma_file(save):
    assert read_table(save('a,b\n1.250,"1,2"\n'), decimal={"b": ","}).a[0] == 1.25
    with pytest.raises(ValueError, match="'a'.*decimal="):
        read_table(save('a,b\n"1,250","1,2"\n'), decimal={"b": ","})


@pytest.mark.parametrize(
    ("cells", "said", "options", "first"),
    [
        (["1.200", "35.125"], "decimal=", {"decimal": ","}, 1200),
        (["25/03/24"], "latest_year", {"latest_year": 2020}, pd.Timestamp("1924-03-25")),
        (["25-Mar-24"], "latest_year", {"latest_year": 2020}, pd.Timestamp("1924-03-25")),
        (["24/01/15"], "yearfirst", {"yearfirst": True}, pd.Timestamp("2024-01-15")),
        (["12 kg", "7 kg"], "text=", {"text": ["value"]}, "12 kg"),
        (
            ["5 janv 2024", "2024-01-05 10h00"] * 2 + ["5 mai 2024"] * 3,
            "text=",
            {"text": ["value"]},
            "5 janv 2024",
        ),
        (
            ["2024-01-05", "9999-12-31"],
            "missing",
            {"missing": ["9999-12-31"]},
            pd.Timestamp("2024-01-05"),
        ),
    ],
)
def test_a_doubtful_reading_is_noted_with_its_remedy(save, cells, said, options, first):
    path = save(column(*cells))
    assert "Column 'value'" in notes(read_table(path))
    assert said in notes(read_table(path))
    assert read_table(path, **options).value[0] == first


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("2024-01-05 10:00 UTC", pd.Timestamp("2024-01-05 10:00")),
        ("2024-01-05T10:00:00+0100", pd.Timestamp("2024-01-05 10:00")),
        ("2024-01-05 10:00:00 +0100", pd.Timestamp("2024-01-05 10:00")),
        ("2024-01-05 10:00:00+01", pd.Timestamp("2024-01-05 10:00")),
        ("9999-12-31", pd.Timestamp("9999-12-31")),
        ("12,50 kr", 12.5),
        ("12,50 kr.", 12.5),
        ("R$ 12,50", 12.5),
        ("EUR 12.50", 12.5),
        ("1,00,000", 100_000),
        ("12.50-", -12.5),
        ("$(12.50)", -12.5),
        ("x" * 200_000, "x" * 200_000),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_form_of_value(save, cell, value):
    assert read_table(save(column(cell))).value[0] == value


def test_messages_with_lone_quotation_marks_are_a_row_a_line(save):
    messages = ["See you at the station", '"Hello, he said', "fine", 'a 5" nail"', '"Hi" and "bye"']
    labels = ["ham", "spam", "ham", "ham", "spam"]
    table = read_table(save("".join(f"{a}\t{b}\n" for a, b in zip(labels, messages, strict=True))))
    assert table.to_dict("list") == {"column 1": labels, "column 2": messages}


def test_a_header_that_is_also_a_label_is_kept_with_a_note(save):
    table = read_table(save("spam\ttext\nham\thello\nspam\twin\n"))
    assert list(table) == ["spam", "text"]
    assert "header_line=0" in notes(table)


@pytest.mark.parametrize("sep", ";\t")
def test_a_quoted_cell_of_several_lines_with_commas(save, sep):
    cell = "one, two\n" * 5 + "end"
    assert read_table(save(column(f'"{cell}"', "x", sep=sep))).value.tolist() == [cell, "x"]


@pytest.mark.parametrize("sep", " \t,")
def test_row_names_from_r(save, sep):
    table = read_table(save('"mpg" "make"\n"1" 21.5 "a"\n"2" 30 "b"\n'.replace(" ", sep)))
    assert table.to_dict("list") == {"column 1": [1, 2], "mpg": [21.5, 30], "make": ["a", "b"]}


@pytest.mark.parametrize(
    "source", ["Source: census,,", "Source: census, 2024,", "By the council,,"]
)
def test_a_total_and_a_source_are_noted_with_their_remedy(save, source):
    path = save(f"town,a,b\nAyr,1,2\nEly,3,4\nTotal,4,6\n\n{source}\n")
    kept = read_table(path, totals="keep")
    assert re.search("Column 'town' has 'Total' on line 4.*skip_lines", notes(kept))
    assert re.search("'town' has .* on line 6.*skip_lines", notes(read_table(path, skip_lines=[4])))
    assert read_table(path, skip_lines=[4, 6]).town.tolist() == ["Ayr", "Ely"]


@pytest.mark.parametrize("source", ["Source: census", "Source: census, 2024"])
def test_a_source_that_is_shorter_than_a_row_is_refused_with_its_remedy(save, source):
    with pytest.raises(ValueError, match=r"skip_lines=\[6\]"):
        read_table(save(f"town,a,b\nAyr,1,2\nEly,3,4\nTotal,4,6\n\n{source}\n"))


def test_a_total_that_is_one_of_a_columns_values_stays(save):
    assert len(read_table(save("sex,n\nmen,1\nTotal,2\nmen,3\nTotal,4\n"))) == 4


@pytest.mark.parametrize("at", [0, 12_345, 19_999])
def test_one_stray_word_in_a_long_column_is_found(save, at):
    with pytest.raises(ValueError, match=f"'oops' on line {at + 2}"):
        read_table(save(column(*["oops" if n == at else n for n in range(20_000)])))


def test_too_many_cells_are_refused_before_any_is_parsed(save, monkeypatch):
    monkeypatch.setattr(_limits, "MOST_CELLS", 10)
    monkeypatch.delattr(_delimited.csv, "reader")
    with pytest.raises(ValueError, match="over 10 cells"):
        read_table(save("1,2,3\n" * 4))


@pytest.mark.parametrize(
    ("first", "options", "second", "value"),
    [
        ("a;b\n1;2000,5\n2;4000\n", {}, "b\n3.900\n", 3900),
        ("a;b\n1,5;2000\n2;4000\n", {}, "a;b\n2;3.900\n", 3900),
        ("a;b\n1;2,5\n2;4\n", {}, [["b"], [3.125]], 3.125),
        ("a,b\n1,?\n2,none\n3,4\n", {"missing": ["none"]}, "a,b\n1,4\n1,none\n", None),
        ("a,b\n1,NA\n2,ZA\n", {"not_missing": ["NA"]}, "a,b\n1,NA\n", "NA"),
        ("a,b\n1,25/01/2024\n2,1/6/2024\n", {}, "a,b\n1,01/02/2024\n", pd.Timestamp("2024-02-01")),
        ("a,b\n1,A5\n2,17\n3,B\n", {}, "a,b\n1,17\n", "17"),
        ("a,b\n1,A5\n2,17\n3,B\n", {}, [["b"], [17]], "17"),
        ("a,b\n1,5\n2,9\n", {}, "a,b\n1,007\n", 7),
        ("a,b\n1,5%\n2,9%\n", {}, "a,b\n1,7%\n", 7),
        ("a,b\n1,5\n2,9\n", {}, "a,c,b\n1,01/02/03,7\n", 7),
        ("a,2024\nx,5\ny,9\n", {"header_line": 1}, "a,2024\nx,7\n", 7),
    ],
)
@pytest.mark.filterwarnings("error")
def test_a_second_file_is_read_as_the_first_was(save, first, options, second, value):
    got = read_table(save(second), like=read_table(save(first), **options)).iloc[-1, -1]
    assert pd.isna(got) if value is None else got == value


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ([["a", "b"], [1, 0.12]], "a,b\n1,12%\n"),
        ("a,b\n1,12%\n", [["a", "b"], [1, 0.12]]),
        ("a,b\n1,$12\n", "a,b\n1,€12\n"),
        ("a,b\n1,2024-01-05\n", "a,b\n1,20240105\n"),
        ("a,b\n1,2024-01-05\n", [["a", "b"], [1, 45296]]),
        ("a,b\n1,2\n", "a,b\n1,two\n"),
        ("a;b\n1;2,5\n", "a,b\n1,2.5\n"),
        ("a,b\n1,25/01/2024\n", "a,b\n1,01/25/2024\n"),
    ],
)
def test_a_column_that_cannot_follow_the_first_file_is_named(save, first, second):
    table = read_table(save(first))
    with pytest.raises(ValueError, match="Column 'b'"):
        read_table(save(second), like=table)


def test_a_file_with_no_header_can_lack_only_its_last_columns(save):
    table, new = read_table(save("1,20,0,300\n2,30,1,400\n")), save("1,20,300\n")
    assert read_table(new, like=table[["column 1", "column 2"]])["column 2"][0] == 20
    with pytest.raises(ValueError, match="every column in its place"):
        read_table(new, like=table[["column 1", "column 4"]])
    assert (
        len(read_table(save("good day\nbad day\n"), like=table[["column 2"]], as_given=True)) == 2
    )


@pytest.mark.parametrize("new", ["1,0,300\n", "20\n", "9,1,20,0,300\n"])
def test_a_file_with_no_header_must_be_as_wide_as_a_whole_earlier_table(save, new):
    with pytest.raises(ValueError, match="no header.*earlier one had 4"):
        read_table(save(new), like=read_table(save("1,20,0,300\n2,30,1,400\n")))


def test_columns_that_are_taken_to_be_the_first_ones_are_noted(save):
    table = read_table(save("1,20,0\n2,30,1\n"))
    assert "the first 2 of" in notes(read_table(save("1,20\n"), like=table.iloc[:, :2]))


def test_a_column_that_has_become_empty_is_reported(save):
    with pytest.warns(UserWarning, match="'b' is empty"):
        read_table(save("a,b\n1,\n"), like=read_table(save("a,b\n1,2\n")))


def test_a_workbooks_whole_number_is_given_back_whole(save):
    assert repr(read_table(save([["id"], [1170]]), as_given=True).id[0]) == "1170"


def test_an_argument_overrules_the_first_file(save):
    table = read_table(save("a;b\n1;2,5\n"))
    assert read_table(save("a,b\n1,2.5\n"), like=table, decimal=".").b[0] == 2.5


def test_new_values_that_are_far_out_or_unseen_are_counted(save):
    table = read_table(save("age,sex,day\n20,male,2024-01-01\n60,female,2024-02-01\n"))
    new = save("age,sex,day\n70,M,2024-02-09\n700,F,2031-01-01\n30, MALE,\n")
    with warnings.catch_warnings(record=True, action="always") as caught:
        said = notes(read_table(new, like=table))
    for part in ["'age' has 1 value(s) far", "'sex' has 2 value(s) not seen", "'day' has 1"]:
        assert part in said
    assert len(caught) == 3


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx"])
def test_cells_come_back_as_they_were(save, tmp_path, name):
    rows = [["+447700900123", "NA", "1.10", "123456789012"], ["-3.5", "-", "2.50", ""]]
    path = save("\n".join(map(",".join, [list("abcd"), *rows])))
    write_table(read_table(path, as_given=True), tmp_path / name)
    read = pd.read_csv if name.endswith("csv") else pd.read_excel
    assert read(tmp_path / name, dtype=str, keep_default_na=False).to_numpy().tolist() == rows
