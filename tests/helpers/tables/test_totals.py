"""A closing row that sums or averages the others."""

import numpy as np
import pandas as pd
import pytest

from helpers.tables import read_table

TOWNS = "town,people,area\nAyr,46,12.5\nEly,20,3.25\nRye,9,4.5\nBath,94,29\n"


@pytest.mark.parametrize(
    "closing",
    [
        "Total,169,49.25",
        "Yhteensä,169,49.25",
        ",169,49.25",
        "合计,169,",
        "Keskiarvo,42.25,12.3125",
        "Moyenne,42,12.3",
        "All,169,12.31",
        "All,169,49.3",
    ],
)
def test_a_total_is_known_by_its_arithmetic(save, closing):
    path = save(f"{TOWNS}{closing}\n")
    for as_given in (False, True):
        with pytest.raises(ValueError, match="Line 6 .*'people'.*totals='drop'.*totals='keep'"):
            read_table(path, as_given=as_given)
        for options, rows in [({"totals": "drop"}, 4), ({"totals": "keep"}, 5)]:
            assert len(read_table(path, as_given=as_given, **options)) == rows
    assert len(read_table(path, skip_lines=[6])) == 4


@pytest.mark.parametrize(
    ("content", "rows"),
    [
        (TOWNS + "Summa,169,49.25\nMedel,42.25,12.31\n", 4),
        (TOWNS + "Summa,169,49.25\n\nFrom the census,,\n", 5),
        ("a,b\n46,7\n20,2\n9,5\n75,14\n", 3),
        ("id,b\n1,46\n2,20\n3,9\nAll,75\n", 3),
        ("town,n\nAyr,10\nEly,20\nGesamt,30\n", 2),
        ("town;n\nAyr;1.200,50 €\nEly;950 €\nRye;35,25 €\nAlle;2.185,75 €\n", 3),
        ("town;n\nAyr;1.200\nEly;950\nRye;35\nAlle;2.185\n", 3),
        ([["town", "n"], ["Ayr", 0.1], ["Ely", 0.7], ["Rye", 0.2], [None, 0.1 + 0.7 + 0.2]], 3),
    ],
)
def test_the_forms_that_totals_take(save, content, rows):
    with pytest.raises(ValueError, match="totals="):
        read_table(save(content))
    assert len(read_table(save(content), totals="drop", as_given=True)) == rows


@pytest.mark.parametrize("summary", ["sum", "mean"])
def test_a_long_table(save, summary):
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"a": rng.lognormal(size=5_000).round(2), "b": rng.integers(0, 2, 5_000)})
    closing = ",".join(f"{value:.3f}" for value in table.agg(summary))
    with pytest.raises(ValueError, match="Line 5002"):
        read_table(save(table.to_csv(index=False) + closing))


@pytest.mark.parametrize(
    "content",
    [
        "a,b\n1,2\n2,4\n3,6\n",
        "town,n\nAyr,10\nEly,20\nRye,30\n",
        "town,n\nAyr,0\nEly,0\nRye,0\n,0\n",
        "town,n\nAyr,5\nEly,5\nRye,5\n,5\n",
        "town,n\nAyr,0\nEly,7\n" + "Rye,0\n" * 9 + ",7\n",
        "town,n\nAyr,1\nEly,3\nRye,2\n",
        "day,n\nMon,1\nTue,1\nWed,2\nThu,4\nFri,8\nSat,16\n",
        "dose\n0\n0.01\n0.019\n0.038\n0.075\n0.15\n0.3\n",
        "sex,n\nf,46\nm,20\nf,9\nm,75\n",
        TOWNS + "Leeds,42,551\n",
    ],
)
def test_a_coincidence_is_no_total(save, content):
    assert len(read_table(save(content), totals="drop")) == content.count("\n") - 1


def test_text_columns_raise_no_question_and_change_no_rows(save):
    path = save(TOWNS + "All,169,49.25\n")
    assert len(read_table(path, text=["people", "area"])) == 5
    assert len(read_table(path, text=["people", "area"], totals="drop")) == 4


@pytest.mark.parametrize(("totals", "rows"), [("drop", 4), ("keep", 5)])
def test_the_answer_holds_for_the_next_file(save, totals, rows):
    path = save(TOWNS + "All,169,49.25\n")
    table = read_table(path, like=read_table(path, totals=totals))
    assert len(table) == len(read_table(path, like=table, as_given=True)) == rows
    assert "line(s) [6]" in " ".join(table.attrs["notes"])
