"""The explorer of two groups' thresholds, against scikit-learn and against what lesson 16 says."""

import re

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

from helpers import datasets, explore
from tests.helpers.explore.hands import lines, notches, notes, titles, values

MARKERS = ("s", "D")


def table(scores, zeros, ones):
    labels = [0] * len(scores) + [1] * len(scores)
    return pd.DataFrame({"score": [*scores, *scores], "y": labels, "people": [*zeros, *ones]})


def shown(explorer):
    """For each group: the share flagged, the FPR, the FNR and the precision."""
    panel = explorer._figure.axes[1]
    return np.array([np.vstack(lines(panel, marker=marker))[:, 0] for marker in MARKERS])


def errors(explorer):
    """For each group: its false positives and false negatives."""
    counts = re.findall(r"(\d+) false", titles(explorer).replace(",", ""))
    return np.reshape([int(count) for count in counts], (2, 2))


@pytest.fixture
def invented():
    return {"A": table([0.2, 0.6], [40, 20], [10, 30]), "B": table([0.2, 0.6], [60, 10], [15, 15])}


@pytest.fixture
def compas():
    counts, groups = datasets.compas(), {}
    for name, race in {"Black": "African-American", "White": "Caucasian"}.items():
        rows = counts[counts.race == race]
        groups[name] = table(rows.score, rows.people - rows.rearrested, rows.rearrested)
    return explore.thresholds(groups)


def test_a_case_by_hand(invented):
    explorer = explore.thresholds(invented, start=0.5)
    assert values(explorer) == {"first": 0.6, "second": 0.6}
    assert titles(explorer) == (
        "A: 20 false positives, 10 false negatives\nB: 10 false positives, 15 false negatives"
        " | A minus B:\nFPR +0.19, FNR −0.25, precision +0.00"
    )
    written = ["0.50", "0.33", "0.25", "0.60", "0.25", "0.14", "0.50", "0.60"]
    assert notes(explorer._figure.axes[1]) == written


@pytest.mark.parametrize("seed", range(3))
def test_the_rates_are_those_of_the_people_listed_one_by_one(seed):
    dice = np.random.default_rng(seed)
    groups = {name: table(range(6), *dice.integers(1, 40, (2, 6))) for name in "AB"}
    explorer, cuts = explore.thresholds(groups), dice.choice(6, 2, replace=False).tolist()
    titles(explorer, first=cuts[0], second=cuts[1])
    for group, cut, marker, rates in zip(
        groups.values(), cuts, MARKERS, shown(explorer), strict=True
    ):
        y, score = group.y.repeat(group.people), group.score.repeat(group.people)
        specificity, recall = metrics.recall_score(y, score >= cut, average=None)
        precision = metrics.precision_score(y, score >= cut)
        expected = [np.mean(score >= cut), 1 - specificity, 1 - recall, precision]
        np.testing.assert_allclose(rates, expected)
        curve, (place,) = lines(explorer._figure.axes[0], marker=marker)
        np.testing.assert_allclose(place, [1 - specificity, recall])
        assert metrics.auc(*curve.T) == pytest.approx(metrics.roc_auc_score(y, score))


def test_each_whisker_ends_at_wilsons_bound(invented):
    explorer = explore.thresholds(invented, start=0.6)
    ends = np.array([one.get_segments()[0][:, 0] for one in explorer._figure.axes[1].collections])
    totals = np.c_[[100, 60, 40, 50, 100, 70, 30, 25]]
    distances = (ends - shown(explorer).reshape(-1, 1)) / np.sqrt(ends * (1 - ends) / totals)
    np.testing.assert_allclose(distances, [[-1.96, 1.96]] * 8, atol=1e-4)


def test_a_group_with_nobody_flagged_has_no_precision(invented):
    explorer = explore.thresholds(invented | {"B": table([0.2, 0.9], [6, 1], [2, 3])})
    assert notches(explorer, "first") == {"0.2": 0.2, "0.6": 0.6, "0.9": 0.9}
    assert titles(explorer, first=0.9).endswith("precision undefined")
    assert notes(explorer._figure.axes[1])[:4] == ["0.00", "0.00", "1.00", "nobody is flagged"]


def test_groups_that_cannot_be_compared_are_refused(invented):
    with pytest.raises(ValueError, match="two groups, and was given 3"):
        explore.thresholds(invented | {"C": invented["A"]})
    with pytest.raises(ValueError, match="B needs people with y = 0 and with y = 1"):
        explore.thresholds(invented | {"B": table([1, 2], [5, 5], [0, 0])})


def test_it_opens_on_propublicas_figures(compas):
    published = [[0.4485, 0.2799, 0.6297], [0.2345, 0.4772, 0.5913]]
    np.testing.assert_allclose(shown(compas)[:, 1:], published, atol=5e-5)
    assert errors(compas).tolist() == [[805, 532], [349, 461]]


def test_a_higher_threshold_for_both_keeps_the_gap_in_false_positives(compas):
    before = errors(compas)
    assert titles(compas, first=7, second=7).endswith("precision +0.01")
    assert shown(compas)[:, 1].round(2).tolist() == [0.25, 0.09]
    assert np.sign(errors(compas) - before).tolist() == [[-1, 1], [-1, 1]]


def test_equal_error_rates_part_the_precisions_and_can_be_had_at_two_levels(compas):
    titles(compas, first=7, second=5)
    black, white = shown(compas)
    np.testing.assert_allclose(black[1:3], white[1:3], atol=0.02)
    assert [black[3], white[3]] == pytest.approx([0.69, 0.59], abs=0.005)
    before = errors(compas).sum(axis=0)

    titles(compas, first=6, second=4)
    black, white = shown(compas)
    np.testing.assert_allclose(black[:3], white[:3], atol=0.03)
    assert (errors(compas).sum(axis=0) - before).tolist() == [341, -328]
