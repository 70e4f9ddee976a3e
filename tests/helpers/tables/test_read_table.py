import openpyxl
import pandas as pd
import pytest

from helpers.tables import _limits, read_table

CLEAN = "name,mass,age,seen\nZoë,1.5,30,2024-01-31\nBo,,41,2024-02-01\nAl,2.25,7,2024-03-05\n"
EXPECTED = pd.DataFrame(
    {
        "name": ["Zoë", "Bo", "Al"],
        "mass": [1.5, None, 2.25],
        "age": [30, 41, 7],
        "seen": pd.to_datetime(["2024-01-31", "2024-02-01", "2024-03-05"]),
    }
)
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")
SAVED_AS = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": EUROPEAN,
    "quoted decimal commas": CLEAN.replace("1.5", '"1,5"').replace("2.25", '"2,25"'),
    "declared separator": "sep=;\n" + EUROPEAN,
    "BOM": CLEAN.encode("utf-8-sig"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.strip(),
    "title": "Survey\n" + CLEAN,
    "title with commas": "Survey, by area, 2024\n\n" + EUROPEAN,
    "title with a comma and no gap": "Survey, by area, 2024\n" + CLEAN,
    "padded titles": "Survey,,,\nExported,2024-05-01,,\n,,,\n" + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n\n,,,\n"),
    "padding": CLEAN.replace(",", " ,  "),
    "padded quotes": CLEAN.replace("Bo,", ' "Bo" ,'),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "trailing separators on data": CLEAN.replace("\n", ",\n").replace("seen,", "seen"),
    "empty first column": "".join(f",{line}\n" for line in CLEAN.splitlines()),
    "whole numbers with points": CLEAN.replace(",30,", ",30.0,"),
    "day first": CLEAN.replace("2024-01-31", "31/01/2024").replace("2024-02-01", "1/2/2024"),
    "month first": CLEAN.replace("2024-01-31", "1/31/24").replace("2024-02-01", "2/1/24"),
    "month names": CLEAN.replace("2024-01-31", "31 Jan 2024").replace("2024-02-01", "01-Feb-24"),
    **{f"missing as {mark!r}": CLEAN.replace(",,", f",{mark},") for mark in (" ", "?", "NA", "-")},
}


@pytest.fixture
def read(tmp_path):
    def read(content, name="table.csv", **options):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_table(path, **options)

    return read


@pytest.mark.parametrize("form", SAVED_AS)
def test_every_way_of_saving_gives_the_same_table(read, form):
    pd.testing.assert_frame_equal(read(SAVED_AS[form]), EXPECTED)


def test_a_workbook_with_a_title_and_a_second_sheet(tmp_path):
    path = tmp_path / "book.xlsx"
    with pd.ExcelWriter(path) as writer:
        EXPECTED.to_excel(writer, sheet_name="data", index=False, startrow=2, startcol=1)
        writer.sheets["data"]["A1"] = "Survey"
    pd.testing.assert_frame_equal(read_table(path), EXPECTED)

    book = openpyxl.load_workbook(path)
    book.create_sheet("notes")["A1"] = "hello"
    book.save(path)
    with pytest.raises(ValueError, match="sheet='data'"):
        read_table(path)
    pd.testing.assert_frame_equal(read_table(path, sheet="data"), EXPECTED)


@pytest.mark.parametrize("content", ["6,0.5\n1,0.25\n", "6;0,5\n1;0,25\n"])
def test_a_file_with_no_header_keeps_its_first_row(read, content):
    assert read(content).to_dict("list") == {"column 1": [6, 1], "column 2": [0.5, 0.25]}


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        ("1,234.5|2", [1234.5, 2]),
        ("1.234,5|2", [1234.5, 2]),
        ("1 234,5|−2", [1234.5, -2]),
        ("1,234,567|1,000", [1234567, 1000]),
        ("$5.50|($2.00)", [5.5, -2]),
        ("12%|1e2%", [12, 100]),
        ("007|12", ["007", "12"]),
        ("12345678901234567|1", ["12345678901234567", "1"]),
        ("None|some", ["None", "some"]),
    ],
)
def test_numbers_and_codes(read, cells, values):
    content = "n\tvalue\n" + "".join(f"1\t{cell}\n" for cell in cells.split("|"))
    assert read(content)["value"].tolist() == values


@pytest.mark.parametrize(
    ("content", "said", "options", "last"),
    [
        ("a,b\n1,2\n3,4\n5\n", r"Line 4 has 1 cells.*skip_lines", {"skip_lines": [4]}, 4),
        ("a,b\n1,2\n3,4\n5,6,7\n", r"Line 4 has 3 cells.*skip_lines", {"skip_lines": [4]}, 4),
        (
            'a,b\n1,"x\n2,y\n3,z\n',
            r"Line 2 .*quotation.*skip_lines=\[2\]",
            {"skip_lines": [2]},
            "z",
        ),
        ("a;b\n1;2\n2;1,234\n", "'1,234' on line 3.*decimal=", {"decimal": ","}, 1.234),
        ("a;b\n1;2\n2;1.234\n", "'1.234' on line 3.*decimal=", {"decimal": ","}, 1234),
        ("a,b\n1,01/02/2024\n", "line 2.*dayfirst", {"dayfirst": True}, pd.Timestamp("2024-02-01")),
        ("a,b\n1,2024-02-30\n", "line 2.*not a date.*text=", {"text": ["b"]}, "2024-02-30"),
        (
            "a,b\n1,unknown\n2,5\n3,6\n",
            "'unknown' on line 2.*missing=",
            {"missing": ["unknown"]},
            6,
        ),
        ("a,b\n1,$5\n2,€6\n", "line 3.*units.*text=", {"text": ["b"]}, "€6"),
        ("town,2023,2024\nAyr,1,2\n", "Line 1 could be.*header_line=1", {"header_line": 1}, 2),
        (
            "6,oops,1\n5,2,9\n4,3,8\n7,1,2\n",
            "Line 1 could be",
            {"header_line": 0, "missing": ["oops"]},
            2,
        ),
        ("0,1,2\n5,3,9\n", "Line 1 could be.*header_line=0", {"header_line": 0}, 9),
    ],
)
def test_doubt_names_the_line_and_the_argument_that_settles_it(read, content, said, options, last):
    with pytest.raises(ValueError, match=said):
        read(content)
    assert read(content, **options).iloc[-1, -1] == last


@pytest.mark.parametrize(
    ("content", "noted"),
    [
        (SAVED_AS["title"], "Skipped line 1, above the table: 'Survey'"),
        (SAVED_AS["empty rows"], "Skipped 8 line"),
        (SAVED_AS["Windows-1252"], "cp1252. If 'Zoë' looks wrong"),
        (EUROPEAN, "decimal marks in ['mass']"),
        ("a,b\nNA,1\nZA,2\n", "['NA'] as missing"),
        ("a,a\n1,2\n", "now 'a (2)'"),
        ("a,b\n1,5%\n", "without its % signs"),
        ('a,b\n1,"x\ny"\n', "several lines"),
    ],
)
def test_nothing_is_done_in_silence(read, content, noted):
    assert noted in " ".join(read(content).attrs["notes"])


def test_padding_inside_quotes_is_kept(read):
    assert read('a,b\n"x" ,"say ""hi"" , then go"\n').iloc[0].tolist() == [
        "x",
        'say "hi" , then go',
    ]


@pytest.mark.parametrize(("first", "options"), [("1", {}), ("Al", {"header_line": 0})])
def test_a_first_row_with_gaps_is_not_a_title(read, first, options):
    assert len(read(f"{first},,\n{first},3,9\n{first},6,7\n", **options)) == 3


def test_namibia_and_another_code_page(read):
    table = read("a,b\nNA,Łódź\nPL,x\n".encode("cp1250"), not_missing=["NA"], encoding="cp1250")
    assert table.iloc[0].tolist() == ["NA", "Łódź"]


@pytest.mark.parametrize(
    ("content", "name", "said"),
    [
        ("", "a.csv", "empty"),
        ("a,b\n", "a.csv", "no rows"),
        (b"\xd0\xcf\x11\xe0\0\0", "a.xls", "not text.*older .xls"),
        ("a,b\n1,2\n", "a.xlsx", "not an .xlsx"),
    ],
)
def test_what_is_not_a_table(read, content, name, said):
    with pytest.raises(ValueError, match=said):
        read(content, name)


def test_the_limits(read, tmp_path, monkeypatch):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(501 * 10**6)
    with pytest.raises(ValueError, match="over 500 MB"):
        read_table(tmp_path / "huge.csv")
    monkeypatch.setattr(_limits, "MOST_CELLS", 10)
    with pytest.raises(ValueError, match="over 10 cells"):
        read(CLEAN)
