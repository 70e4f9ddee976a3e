"""A mistyped column or file gets the nearest name."""

from pathlib import Path

import pytest

from helpers.tables import binary_labels, class_labels, read_table


@pytest.mark.parametrize(
    "use",
    [
        lambda path: read_table(path, text=["sex"]),
        lambda path: read_table(path, text=["sex"], as_given=True),
        lambda path: read_table(path, like=read_table(path), allow_unseen=["sex"]),
        lambda path: class_labels(read_table(path), "sex"),
        lambda path: binary_labels(read_table(path), "sex", "f"),
    ],
)
def test_a_column_in_the_wrong_case(save, use):
    with pytest.raises(ValueError, match="Did you mean 'Sex'"):
        use(save("Sex,n\nf,1\nm,2\n"))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("data/custmers.csv", "data/customers.csv"),
        ("data/custmers.xlsx", "data/customers.xlsx"),
        ("dta/customers.csv", "data/customers.csv"),
        ("Data/../dat/CUSTOMERS.CSV", "data/../data/customers.csv"),
        ("data/q1", "data/q1.xlsx"),
        ("data/q1.csv", "data/q1.xlsx"),
        ("data/a.csv", "data/a.csv.txt"),
        ("data/zz.csv", None),
        ("elsewhere/customers.csv", None),
        ("data/q1.xlsx/customers.csv", None),
        ("data", None),
    ],
)
@pytest.mark.parametrize("is_absolute", [False, True])
def test_a_mistyped_path(tmp_path, monkeypatch, typed, meant, is_absolute):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "data").mkdir()
    for name in ["customers.csv", "customers.xlsx", "q1.xlsx", "b.csv", "a.csv.txt"]:
        (tmp_path / "data" / name).touch()
    start = tmp_path if is_absolute else Path()
    if (start / typed).is_file():
        pytest.skip("This file system ignores case.")
    with pytest.raises(FileNotFoundError) as caught:
        read_table(start / typed)
    if meant:
        assert f"Did you mean {str(start / meant)!r}?" in str(caught.value)
    else:
        assert "Did you mean" not in str(caught.value)
