"""The figures, against published ones and against other ways to reach them."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from pytest import approx
from scipy.interpolate import CubicSpline
from scipy.special import expit
from scipy.stats import chi2, chi2_contingency

from helpers.inference._wording import interval
from tests.helpers.inference.running import explain, patients
from tests.notebook_text import ROOT

DATA = ROOT / "data"
SIZES = ["odds_ratio", "lower", "upper"]


def test_challenger(tmp_path):
    settings = {"target": "damaged", "predictors": ["temperature"]}
    run = explain(tmp_path, DATA / "challenger.csv", "ratios", **settings)
    row = run.of.loc["temperature"]
    assert np.log(row[SIZES].tolist()) == approx([-0.2322, -0.515, -0.061], abs=5e-4)
    assert row.p_value == approx(0.0048, abs=5e-5)
    assert "Too few events: 7 people" in run.said


def test_berkeley(tmp_path):
    settings = {"target": "decision", "positive": "Admitted", "count_column": "applicants"}
    run = explain(tmp_path, DATA / "berkeley.csv", "ratios", **settings)
    men = run.of.loc["gender = Male"]
    assert [men.crude_odds_ratio, men.crude_lower, men.crude_upper] == approx(
        [1.841, 1.624, 2.087], abs=1e-3
    )
    assert men[SIZES].tolist() == approx([0.905, 0.772, 1.060], abs=1e-3)
    assert "Analysed: 4,526 people, of which 1,755" in run.said


def test_the_wells_marginal_effects(tmp_path):
    settings = {"target": "switch", "positive": "yes", "predictors": ["distance", "arsenic"]}
    run = explain(tmp_path, DATA / "wells.csv", "margins", **settings, steps={"distance": 100})
    assert np.log(run.of.odds_ratio.tolist()) == approx([-0.008966, 0.4608], rel=2e-4)
    assert "distance, per 100 -20.6 (" in run.said
    assert "arsenic, per 1 +10.6 (" in run.said


@pytest.mark.parametrize(("rows", "seed"), [(40, 1), (60, 2), (400, 3)])
def test_refits_at_each_limit_and_without_each_term(tmp_path, rows, seed):
    table = patients(rows, seed)
    run = explain(tmp_path, table, "ratios")
    X = sm.add_constant(pd.get_dummies(table.drop(columns="y"), drop_first=True, dtype=float))

    def deviance(columns, offset=None):
        return sm.GLM(table.y, columns, sm.families.Binomial(), offset=offset).fit().deviance

    best = deviance(X)
    for name, (_, row) in zip(X.columns[1:], run.ratios.iterrows(), strict=True):
        rest = X.drop(columns=name)
        for limit in np.log([row.lower, row.upper]):
            assert deviance(rest, limit * X[name]) - best == approx(3.841459, abs=1e-5)
        assert row.p_value == approx(chi2.sf(deviance(rest) - best, 1), rel=1e-5)
    ward = run.of.loc["ward = west"]
    assert ward.column_p_value == approx(chi2.sf(deviance(X.iloc[:, :3]) - best, 2))
    counts = pd.crosstab(table.ward, table.y)
    assert ward.crude_column_p_value == approx(chi2_contingency(counts, lambda_=0).pvalue)


def test_marginal_effects_are_statsmodels_slopes_and_differences(tmp_path):
    table = patients()
    run = explain(tmp_path, table, "fit", steps={"age": 5})
    ours = run.inference.marginal_effects(run.design, run.adjusted).to_numpy()
    fit = smf.logit("y ~ age + smoker + ward", table).fit(disp=False)
    theirs = fit.get_margeff(dummy=True).summary_frame().iloc[:, [0, 4, 5]]
    assert ours[0] == approx(5 * theirs.loc["age"].to_numpy(), rel=1e-5)
    assert ours[1] == approx(theirs.loc["smoker"].to_numpy(), rel=1e-5)
    # statsmodels switches one dummy and leaves the others, which puts people in two wards.
    west, east = (fit.predict(table.assign(ward=ward)).mean() for ward in ("west", "east"))
    assert ours[3, 0] == approx(west - east)


def test_counts_give_exactly_what_their_rows_give(tmp_path):
    table = patients(900).assign(age=lambda table: table.age // 10 * 10.0)
    table.loc[:40, "age"] = table.loc[30:60, "ward"] = table.loc[70:74, "y"] = np.nan
    counts = table.value_counts(dropna=False).reset_index(name="n")
    counts.loc[len(counts)] = [1e5, 7, "nobody's", 3, 0]
    single, grouped = explain(tmp_path, table), explain(tmp_path, counts, count_column="n")
    for name in ["ratios", "paper", "margins"]:
        pd.testing.assert_frame_equal(getattr(single, name), getattr(grouped, name), rtol=1e-12)
    assert grouped.bends.tolist() == single.bends.tolist()
    assert grouped.inflation.tolist() == single.inflation.tolist()
    lost = "66 of 900 people (7.3%). 'y' lacks 5, 'age' lacks 41, 'ward' lacks 31."
    assert lost in grouped.said
    assert lost.replace("people", "rows") in single.said


def test_four_counts_are_enough(tmp_path):
    counts = pd.DataFrame({"drug": list("aabb"), "y": [1, 0, 1, 0], "n": [10, 90, 30, 70]})
    run = explain(tmp_path, counts, count_column="n")
    assert run.of.odds_ratio["drug = b"] == approx(30 * 90 / (70 * 10))
    assert "drug = b vs a +20.0 (+9.3 to +30.7)" in run.said


def test_very_unequal_counts_are_fitted(tmp_path):
    """From its own start, statsmodels runs away on these."""
    counts = pd.DataFrame({"x": [1, 1, 5, 5, 20, 20], "y": [0, 1] * 3})
    counts["n"] = [10, 10, 1, 10_000, 1, 100]
    fit = explain(tmp_path, counts, "ratios", count_column="n").adjusted
    residuals = fit.rows.people * (fit.rows.y - expit(fit.scores))
    assert residuals @ fit.rows.X == approx([0, 0], abs=1e-6)


def test_crude_and_adjusted_use_the_same_rows(tmp_path):
    table = patients()
    table["age"] = table.age.mask((table.y == 1) & (table.smoker == 1) & (table.index < 200))
    cells = pd.crosstab(table.dropna().smoker, table.dropna().y).to_numpy()
    crude = explain(tmp_path, table, "ratios").of.crude_odds_ratio["smoker = 1"]
    assert crude == approx(cells[0, 0] * cells[1, 1] / (cells[0, 1] * cells[1, 0]))


def test_a_baseline_turns_the_ratio_over_and_leaves_the_whole_test(tmp_path):
    usual = explain(tmp_path, patients(), "ratios").of.loc["ward = west"]
    turned = explain(tmp_path, patients(), "ratios", baselines={"ward": "West", "smoker": 1}).of
    east = turned.loc["ward = east"]
    assert [east.odds_ratio, east.upper] == approx([1 / usual.odds_ratio, 1 / usual.lower])
    assert east.column_p_value == approx(usual.column_p_value)
    assert turned.baseline["smoker = 0"] == "1"


@pytest.mark.parametrize(("scale", "shift"), [(1e-12, 0), (1e6, 0), (1e15, 0), (1, 1.7e9)])
def test_a_scale_changes_only_the_units(tmp_path, scale, shift):
    table = patients()
    usual = explain(tmp_path, table, "ratios").of.loc["age"]
    run = explain(tmp_path, table.assign(age=table.age * scale + shift), "paper")
    row = run.ratios.iloc[0]
    assert (row.term == "age") == (row.per == 1) == (1 <= scale <= 1e6)
    assert np.log(row[SIZES].tolist()) / row.per * scale == approx(np.log(usual[SIZES].tolist()))
    assert row.p_value == approx(usual.p_value, rel=1e-5)
    assert run.paper.iloc[0, 3].startswith(f"{usual.odds_ratio**10:.2f} (")
    assert "(1.000 to 1.000)" not in run.said


def test_a_far_out_value_on_its_own_side_changes_nothing(tmp_path):
    table = patients()
    far = pd.DataFrame([[-999_999, 1, "east", 0]], columns=table.columns)
    usual, run = (explain(tmp_path, rows, "ratios") for rows in (table, pd.concat([table, far])))
    assert run.of[SIZES].to_numpy() == approx(usual.of[SIZES].to_numpy(), rel=1e-5)


def test_each_warning_fires_only_on_its_fault(tmp_path):
    def warned(table):
        return [text.split(":")[0] for text in explain(tmp_path, table, "warnings").warnings]

    table, rng = patients(1_000), np.random.default_rng(1)
    bent = rng.random(1_000) < expit(((table.age - 55) / 15) ** 2 - 1)
    assert warned(table) == []
    assert warned(table.assign(y=bent.astype(int))) == ["Bent effect"]
    assert warned(table.assign(born=rng.normal(2020 - table.age, 3).round())) == ["Collinearity"]
    assert warned(table[["age", "smoker", "y"]][:36]) == ["Too few events"]
    assert warned(table.assign(patient=table.index // 2)) == ["Repeated people"]


def test_inflation_is_one_over_the_unexplained_share_at_any_baseline(tmp_path):
    table = patients()
    table["age"] += 30 * (table.ward == "west")
    usual = explain(tmp_path, table, "warnings").inflation
    assert usual["age"] == approx(1 / (1 - smf.ols("age ~ smoker + ward", table).fit().rsquared))
    other = explain(tmp_path, table, "warnings", baselines={"ward": "west"}).inflation
    assert other.tolist() == approx(usual.tolist())


def test_the_bend_is_statsmodels_score_test_of_a_natural_spline(tmp_path):
    table = patients()
    knots = np.quantile(table.age, [0.05, 0.35, 0.65, 0.95], method="inverted_cdf")
    curves = CubicSpline(knots, np.eye(4)[:, 1:3], bc_type="natural")
    inside = table.age.clip(knots[0], knots[-1])
    extra = curves(inside) + curves(inside, 1) * (table.age - inside).to_numpy()[:, None]
    fit = smf.glm("y ~ age + smoker + ward", table, family=sm.families.Binomial()).fit()
    theirs = fit.score_test(exog_extra=extra)[1]
    assert explain(tmp_path, table, "warnings").bends["age"] == approx(np.ravel(theirs)[0])


@pytest.mark.parametrize(
    ("ends", "shown"),
    [((0.746, 0.9991), "0.860 (0.746 to 0.999)"), ((0.746, 1.001), "0.86 (0.75 to 1.00)")],
)
def test_rounding_never_puts_one_into_an_interval(ends, shown):
    assert interval(0.86, *ends) == shown
