"""The predictors explorer, against published fits, closed forms and what lesson 14 says of it."""

import re
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from helpers import datasets, explore
from helpers._marks import ACCENT
from helpers.explore._predictors import GREY
from tests.helpers.explore.hands import drag, in_view, lines, notes, send, titles


def switch(explorer, *names):
    for control in explorer._controls.values():
        control.value = control.description in names


def deviance_and_aic(explorer):
    return [float(number) for number in re.findall(r"\d+\.\d", titles(explorer))]


def intervals(explorer, colour=ACCENT):
    """Each row's two ends, by its name."""
    ax = explorer._figure.axes[0]
    names = [label.get_text() for label in ax.get_yticklabels()]
    return {names[round(bar[0, 1])]: bar[:, 0] for bar in lines(ax, color=colour, marker="None")}


def middles(explorer):
    return {name: ends.mean() for name, ends in intervals(explorer).items()}


@pytest.fixture
def lesson():
    wells, rng = datasets.wells(), np.random.default_rng(0)
    candidates = {
        "distance": wells.distance / 100,
        "log arsenic": np.log(wells.arsenic),
        "education / 10": wells.education / 10,
        "paced": wells.distance / 100 + rng.normal(0, 0.05, len(wells)),
        "noise": rng.normal(size=len(wells)),
    }
    return explore.predictors(pd.DataFrame(candidates), (wells.switch == "yes").astype(int))


@pytest.mark.parametrize("seed", range(3))
def test_one_dummy_has_the_log_odds_ratio_and_error_of_its_four_counts(seed):
    a, b, c, d = counts = np.random.default_rng(seed).integers(3, 60, 4)
    x, y = np.repeat([[1, 1], [1, 0], [0, 1], [0, 0]], counts, axis=0).T
    explorer = explore.predictors(pd.DataFrame({"draw": x}), y)
    ends = np.log(a * d / (b * c)) + np.array([-1.959964, 1.959964]) * np.sqrt(np.sum(1 / counts))
    for colour in (ACCENT, GREY):
        np.testing.assert_allclose(intervals(explorer, colour)["draw"], ends, atol=1e-5)


def test_the_deviances_are_those_known_for_the_wells(lesson):
    order = ["distance", "log arsenic", "education / 10"]
    for count, deviance in enumerate([4118.1, 4076.2, 3898.4, 3878.2]):
        switch(lesson, *order[:count])
        assert deviance_and_aic(lesson) == pytest.approx([deviance, deviance + 2 * (count + 1)])
        assert list(intervals(lesson)) == order[:count]


def test_arsenic_moves_distance_and_education_moves_nothing(lesson):
    before = middles(lesson)
    assert before == pytest.approx({"distance": -0.9796, "log arsenic": 0.8759}, abs=1e-4)
    written = notes(lesson._figure.axes[0])
    assert written[:2] == ["alone", "−0.62 (0.10)"]
    assert written[-4:] == ["in model", "−0.98 (0.11)", "in model", "0.88 (0.07)"]
    switch(lesson, "distance", "log arsenic", "education / 10")
    assert middles(lesson) == pytest.approx(before | {"education / 10": 0.431}, abs=0.015)


def test_noise_lowers_the_deviance_a_little_and_raises_the_aic(lesson):
    switch(lesson, "distance", "log arsenic", "education / 10")
    deviance, aic = deviance_and_aic(lesson)
    switch(lesson, "distance", "log arsenic", "education / 10", "noise")
    new_deviance, new_aic = deviance_and_aic(lesson)
    assert deviance - 2 < new_deviance < deviance
    assert new_aic > aic


def test_a_near_copy_widens_both_intervals_past_zero(lesson):
    others = ["log arsenic", "education / 10", "noise"]
    switch(lesson, "distance", "paced", *others)
    together, ax = intervals(lesson), lesson._figure.axes[0]
    for name in ("distance", "paced"):
        switch(lesson, name, *others)
        apart = intervals(lesson)[name]
        assert apart[1] < 0
        assert together[name][0] < 0 < together[name][1]
        assert round(np.ptp(together[name]) / np.ptp(apart)) == 7
        assert in_view(ax, [(end, 0) for end in together[name]])


def test_a_press_flips_its_row_once_however_the_pointer_then_moves(lesson):
    assert drag(lesson, (0, 3.3)).startswith("In the model: distance, log arsenic, paced\n")
    send(lesson, 0, [(1, -0.45)], pressed=True)
    send(lesson, 0, [(1, 1)])
    send(lesson, 0, [(1, 2)])
    send(lesson, 0, [(1, 4)], released=True)
    assert titles(lesson).startswith("In the model: log arsenic, paced\n")


def test_a_column_that_gives_the_label_away_gets_no_interval():
    y = np.array([0, 0, 0, 1, 1, 1])
    with pytest.warns(Warning, match="separable"):
        explorer = explore.predictors(pd.DataFrame({"leak": np.arange(6)}), y)
    assert intervals(explorer) == {}
    assert notes(explorer._figure.axes[0]).count("no best value") == 2


def test_the_explorers_and_the_checker_load_without_statsmodels():
    code = (
        "import sys; sys.modules['statsmodels'] = None; import helpers.explore, helpers.exercises"
    )
    subprocess.run([sys.executable, "-c", code], check=True, timeout=120)
