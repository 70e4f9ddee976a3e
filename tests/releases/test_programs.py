"""Programs that were written against the release, and what they stored."""

import json
import pickle
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from helpers.tables import read_table
from tests.log_odds.classroom.launcher.folders import released_files
from tests.releases import interface
from tests.releases.release import run_python

BY_PLACE = {"POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD", "VAR_POSITIONAL"}
BY_NAME = {"POSITIONAL_OR_KEYWORD", "KEYWORD_ONLY"}


def breaks(old, new):
    """The parameters through which a call that suited `old` could fail or change under `new`."""
    now = {name: (place, kind, default) for place, (name, kind, default) in enumerate(new)}
    for place, (name, kind, default) in enumerate(old):
        new_place, new_kind, new_default = now.pop(name, (None, None, None))
        if (
            new_kind is None
            or (kind in BY_PLACE and (new_place != place or new_kind not in BY_PLACE))
            or (kind in BY_NAME and new_kind not in BY_NAME)
            or default not in (None, new_default)
        ):
            yield name
    for name, (_, kind, default) in now.items():
        if default is None and not kind.startswith("VAR"):
            yield name


def test_every_released_call_is_still_accepted(release):
    """Those that its docs or its notebooks show."""
    then = json.loads(run_python(release, Path(interface.__file__).read_text(encoding="utf-8")))
    shown = b" ".join(released_files().values()).decode()
    words = set(re.findall(r"\w+", shown))
    then = {name: given for name, given in then.items() if name.split(".")[1] in words}
    now = dict(interface.interface())
    assert {"plots.points", "language.LanguageIdentifier.add"} <= set(then)
    assert set(then) <= set(now)
    assert [(name, broken) for name in then for broken in breaks(then[name], now[name])] == []


@pytest.mark.parametrize(
    "later, broken",
    [
        (lambda X, y=1, ax=None, *more, size=2, **rest: 0, []),
        (lambda X, y, *, ax=None: 0, []),
        (lambda y, X, *, ax=None: 0, ["X", "y"]),
        (lambda X, *, y, ax=None: 0, ["y"]),
        (lambda X, /, y, *, ax=None: 0, ["X"]),
        (lambda X, y: 0, ["ax"]),
        (lambda X, y, *, ax=0: 0, ["ax"]),
        (lambda X, y, *, ax=None, size: 0, ["size"]),
    ],
)
def test_a_break_is_told_from_an_addition(later, broken):
    earlier = interface.parameters(lambda X, y, *, ax=None: 0)
    assert list(breaks(earlier, interface.parameters(later))) == broken


def test_a_model_that_the_release_pickled_predicts_the_same(release, tmp_path):
    program = """
import pickle
import re
from helpers.logistic import LogisticModel
X = [[0, 1], [1, 3], [2, 0], [3, 2], [4, 5]]
model = LogisticModel(l2=1).fit(X, ["no", "yes", "no", "yes", "no"])
with open("model.pickle", "wb") as file:
    pickle.dump((model, X, model.predict_proba(X), model.standard_errors_), file)
"""
    run_python(release, program, cwd=tmp_path)
    model, X, probabilities, errors = pickle.loads((tmp_path / "model.pickle").read_bytes())
    np.testing.assert_allclose(model.predict_proba(X), probabilities)
    np.testing.assert_array_equal(model.standard_errors_, errors)


@pytest.mark.parametrize("name", ["predictions.csv", "predictions.xlsx"])
def test_a_table_that_the_release_wrote_opens_whole(release, tmp_path, name):
    program = """
import sys
from helpers.tables import read_table, write_table
write_table(read_table(sys.argv[1]), sys.argv[2])
read_table(sys.argv[2]).to_pickle("as read.pickle")
"""
    run_python(release, program, release / "helpers/data/penguins.csv", name, cwd=tmp_path)
    then = pd.read_pickle(tmp_path / "as read.pickle")
    assert len(then) == 344
    pd.testing.assert_frame_equal(read_table(tmp_path / name), then)
