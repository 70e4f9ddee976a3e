"""Columns that can be read in two ways: the question, each answer, and what needs no question."""

import json
from datetime import date

import pandas as pd
import pytest
from pandas import Timestamp

from helpers.tables import read_table
from tests.helpers.tables.test_misreads import column, notes

THIS_YEAR = date.today().year
BIRTHS = ["25/03/55", "14/02/66", "23/11/91"]
DASHED = ["24-01-15", "24-02-20", "24-03-23"]
CHOICES = ['"1,3"', '"1,10"', "2"]


def days(*texts):
    return list(map(Timestamp, texts))


ANSWERS = [
    (["12%", "0.07", "9%"], "fractions", True, [12, 7, 9]),
    (["12%", "15", "9%"], "fractions", False, [12, 15, 9]),
    (BIRTHS, "latest_year", 2020, days("1955-03-25", "1966-02-14", "1991-11-23")),
    (BIRTHS, "latest_year", 2099, days("2055-03-25", "2066-02-14", "2091-11-23")),
    (["25-Mar-58"], "latest_year", 2020, days("1958-03-25")),
    (DASHED, "yearfirst", True, days("2024-01-15", "2024-02-20", "2024-03-23")),
    (DASHED, "yearfirst", False, days("2015-01-24", "2020-02-24", "2023-03-24")),
    (["24/01/15", "24/02/20"], "yearfirst", True, days("2024-01-15", "2024-02-20")),
    (["21-01-15", "24-02-16"], "yearfirst", True, days("2021-01-15", "2024-02-16")),
    (["01/02/03"], "yearfirst", True, days("2001-02-03")),
    (["1.200", "35.000", "950"], "decimal", ",", [1200, 35000, 950]),
    (["1.200", "35.000", "950"], "decimal", ".", [1.2, 35, 950]),
    (["1.234", "5.678", "950"], "decimal", ",", [1234, 5678, 950]),
    (["€1.200", "€35.000"], "decimal", ",", [1200, 35000]),
    (CHOICES, "decimal", ",", [1.3, 1.1, 2]),
    (['"1,3"', '"2,4"'], "decimal", ",", [1.3, 2.4]),
]


@pytest.mark.parametrize(("cells", "option", "answer", "values"), ANSWERS)
def test_a_question_and_its_answer(save, cells, option, answer, values):
    path = save(column(*cells, sep=","))
    with pytest.raises(ValueError, match=rf"Column 'value' .* line \d.* {option}=.*text="):
        read_table(path)
    table = read_table(path, **{option: answer})
    assert table.value.tolist() == values
    assert read_table(path, **{option: {"value": answer}}).value.tolist() == values
    assert read_table(path, like=table).value.tolist() == values
    assert read_table(path, text=["value"]).value.tolist() == [c.strip('"') for c in cells]


@pytest.mark.parametrize(
    ("cells", "sep", "values"),
    [
        (["12%", "0", "9%"], ",", [12, 0, 9]),
        (["1.200", "35.125", "2.750"], ",", [1.2, 35.125, 2.75]),
        (["1.125", "2", "3.375"], ",", [1.125, 2, 3.375]),
        (["0.200", "35.000", "950"], ",", [0.2, 35, 950]),
        (["1,3", "2,5", "2"], ";", [1.3, 2.5, 2]),
        (['"1,3"', '"2,2"'], ",", [1.3, 2.2]),
        (["25/03/24", "14/02/24"], ",", days("2024-03-25", "2024-02-14")),
        (["01-03-24", "23-02-24"], ",", days("2024-03-01", "2024-02-23")),
        (["99-03-25", "01-02-14"], ",", days("1999-03-25", "2001-02-14")),
        ([f"31/12/{THIS_YEAR % 100}"], ",", days(f"{THIS_YEAR}-12-31")),
    ],
)
def test_what_shows_its_meaning_needs_no_question(save, cells, sep, values):
    assert read_table(save(column(*cells, sep=sep))).value.tolist() == values


def test_next_year_is_the_future(save):
    with pytest.raises(ValueError, match=f"{THIS_YEAR - 99} or {THIS_YEAR + 1}"):
        read_table(save(column(f"13/01/{(THIS_YEAR + 1) % 100}")))


def test_uneven_choices_are_asked_about_beside_semicolons_too(save):
    with pytest.raises(ValueError, match="list of choices"):
        read_table(save(column(*CHOICES, sep=";")))


def test_two_columns_can_have_opposite_answers(save):
    path = save("a,b,c,d\n1.200,1.200,01/02/2024,01/02/2024\n950,950,,\n")
    table = read_table(path, decimal={"a": ",", "b": "."}, dayfirst={"c": True, "d": False})
    assert table.iloc[0].tolist() == [1200, 1.2, *days("2024-02-01", "2024-01-02")]


def test_yearfirst_leaves_a_four_digit_year_last(save):
    table = read_table(save("a,b\n24-01-15,25/03/2024\n"), yearfirst=True)
    assert table.iloc[0].tolist() == days("2024-01-15", "2024-03-25")


@pytest.mark.parametrize(
    ("first", "second", "value"), [(["5%", "20%"], "0.07", 7), (["0.05", "0.2"], "7%", 0.07)]
)
def test_percentages_are_put_on_the_earlier_scale(save, first, second, value):
    like, path = read_table(save(column(*first))), save(column(second))
    with pytest.raises(ValueError, match="fractions="):
        read_table(path, like=like)
    assert read_table(path, like=like, fractions=True).value[0] == value


@pytest.mark.parametrize("cells", [["1.10", "1.1"], ["12E3", "7E2"], ["12 kg", "1e999"]])
def test_text_keeps_its_spelling_in_this_file_and_the_next(save, cells):
    path = save(column(*cells))
    table = read_table(path, text=["value"])
    assert table.value.tolist() == read_table(path, like=table).value.tolist() == cells


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"totals": True}, "totals must be 'drop' or 'keep'"),
        ({"fractions": "yes"}, "fractions must be True or False"),
        ({"latest_year": 25}, "latest_year must be a year"),
        ({"decimal": {"value": ";"}}, "decimal must be"),
        ({"dayfirst": {"Value": True}}, "Did you mean 'value'"),
    ],
)
def test_an_answer_that_is_none_is_refused(save, options, said):
    with pytest.raises(ValueError, match=said):
        read_table(save(column(1)), **options)


@pytest.mark.parametrize(
    "zone", ["-08:00", "+0530", " +01", "Z", " UTC", " GMT+1", " UTC-08:00", " GMT+5:30", " CEST"]
)
@pytest.mark.parametrize("clock", ["2024-01-05 23:30", "05 Jan 2024 11:30 PM"])
def test_a_time_keeps_its_local_clock(save, clock, zone):
    table = read_table(save(column(clock + zone)))
    assert table.value[0] == Timestamp("2024-01-05 23:30")
    assert ("local clock" in notes(table)) == (zone not in ("Z", " UTC"))


def stored_in_format_1(example, style):
    like = pd.DataFrame({"value": [example]})
    like.attrs["reading"] = json.dumps({"missing": ["NA"], "styles": {"n": {}, "value": style}})
    return like


@pytest.mark.filterwarnings("ignore:Column 'value' has")
@pytest.mark.parametrize(
    ("cells", "style", "values"),
    [
        (["2024-01-05 23:30-08:00"], {}, days("2024-01-06 07:30")),
        (["2024-01-05 10:00 GMT+1"], {}, days("2024-01-05 09:00")),
        (BIRTHS[:1], {"dayfirst": True}, days("2055-03-25")),
        (BIRTHS[2:], {"dayfirst": True, "latest_year": 2099}, days("1991-11-23")),
        (DASHED[:1], {}, days("2015-01-24")),
        (["12%", "0.15"], {"decimal": ".", "unit": "%"}, [12, 0.15]),
        (["1.200", "950"], {"decimal": "", "unit": ""}, [1.2, 950]),
        (CHOICES, {"decimal": "", "unit": ""}, [1.3, 1.1, 2]),
        ([46, 20, 9, 31, 106], {"decimal": "", "unit": ""}, [46, 20, 9, 31, 106]),
    ],
)
def test_a_model_of_format_1_gets_the_values_that_it_knew(save, cells, style, values):
    path = save(column(*cells, sep=","))
    table = read_table(path, like=stored_in_format_1(values[0], style))
    assert table.value.tolist() == read_table(path, like=table).value.tolist() == values


def test_a_reading_from_a_later_release_is_refused(save):
    like = read_table(path := save(column(1)))
    like.attrs["reading"] = '{"format": 99}'
    with pytest.raises(ValueError, match="later Log Odds"):
        read_table(path, like=like)
