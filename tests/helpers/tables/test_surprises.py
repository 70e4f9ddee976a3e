"""New rows against a model's list of known values."""

import pandas as pd
import pytest

from helpers.tables import read_table, surprises

pytestmark = pytest.mark.filterwarnings("error")
KNOWN = pd.DataFrame({"sex": pd.Categorical(["MALE", "FEMALE"])})


def test_a_column_that_is_mostly_unseen_stops_until_it_is_allowed(save):
    path = save("n,sex\n1,M\n2,F\n3,male\n")
    said = r"'sex'.* 2 of 3 rows.*'M', 'F'.*'FEMALE', 'MALE'.*allow_unseen=\['sex'\]"
    with pytest.raises(ValueError, match=said):
        read_table(path, like=KNOWN)
    with pytest.warns(UserWarning, match="2 value.* not seen before"):
        assert read_table(path, like=KNOWN, allow_unseen=["sex"]).sex.tolist() == ["M", "F", "male"]


@pytest.mark.parametrize("other", [" male", None])
def test_half_the_rows_are_only_noted_and_blanks_count_as_rows(other):
    assert surprises(pd.DataFrame({"sex": ["M", other]}), KNOWN) == [
        "Column 'sex' has 1 value(s) not seen before, such as M."
    ]


def test_a_list_of_known_values_may_be_long_and_may_hold_numbers():
    like = pd.DataFrame({"shop": pd.Categorical(range(300))})
    assert surprises(pd.DataFrame({"shop": ["7", 299.0]}), like) == []
    assert "such as 300" in surprises(pd.DataFrame({"shop": [7, 300]}), like)[0]
    with pytest.raises(ValueError, match="'4' and 295 more"):
        surprises(pd.DataFrame({"shop": [300]}), like)


def test_plain_text_is_never_a_reason_to_stop():
    assert len(surprises(pd.DataFrame({"sex": ["M"]}), KNOWN.astype(str))) == 1
