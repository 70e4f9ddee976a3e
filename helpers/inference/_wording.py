"""The figures as a reader sees them, with the digits that each needs."""

import numpy as np
import pandas as pd

from helpers.inference._design import Design

NO_ESTIMATE = "not estimable"
HEADINGS = ["Crude OR (95% CI)", "Crude p", "Adjusted OR (95% CI)", "Adjusted p"]


def interval(estimate: float, lower: float, upper: float, decimals: int = 2) -> str:
    """An odds ratio, with more decimals if it is small or its interval is narrow."""
    if np.isnan(estimate):
        return NO_ESTIMATE
    ratios = [ratio for ratio in (estimate, lower, upper) if ratio >= 0.001]
    finest = max(min([*ratios, upper - lower, 1]), 1e-14) if ratios else 1
    decimals = max(decimals, 1 - int(np.floor(np.log10(finest))))
    # Rounding must not put 1 into an interval that leaves it out.
    while not lower <= 1 <= upper and round(lower, decimals) <= 1 <= round(upper, decimals):
        decimals += 1

    def text(ratio: float) -> str:
        if not 0.001 <= ratio < 1e6:
            return f"{ratio:.2e}"
        return f"{ratio:.{decimals}f}" if ratio < 100 else f"{ratio:,.0f}"

    return f"{text(estimate)} ({text(lower)} to {text(upper)})"


def p_text(p: float) -> str:
    if np.isnan(p):
        return ""
    if p < 0.001:
        return "<0.001"
    return f"{p:.4f}" if p < 0.01 or round(p, 3) == 0.05 else f"{p:.3f}"


def _cells(row: pd.Series, decimals: int) -> list[str]:
    return [
        interval(row.crude_odds_ratio, row.crude_lower, row.crude_upper, decimals),
        p_text(row.crude_p_value),
        interval(row.odds_ratio, row.lower, row.upper, decimals),
        p_text(row.p_value),
    ]


def ratios_table(design: Design, ratios: pd.DataFrame) -> pd.DataFrame:
    labels = [term.label(per) for term, per in zip(design.terms, ratios.per, strict=True)]
    return pd.DataFrame([_cells(row, 3) for _, row in ratios.iterrows()], labels, HEADINGS)


def paper_table(design: Design, ratios: pd.DataFrame) -> pd.DataFrame:
    """A row for each number and each level; and for a category of many levels, one for its test."""
    lines = []
    for name in design.columns:
        places = design.places([name])
        term, first = design.terms[places[0]], ratios.iloc[places[0]]
        if term.level is None:
            lines.append([term.label(first.per), "", *_cells(first, 2)])
            continue
        if len(places) > 1:
            crude = p_text(first.crude_column_p_value)
            adjusted = p_text(first.column_p_value)
            lines.append([f"{name}, as a whole", "", "", crude, "", adjusted])
        cells = {term.baseline: ["1 (baseline)", "", "1 (baseline)", ""]}
        cells |= {design.terms[place].level: _cells(ratios.iloc[place], 2) for place in places}
        tally = design.tally(name)
        for level, figures in cells.items():
            people, events = tally.loc[level]
            share = f"{events:,}/{people:,} ({events / people:.1%})"
            lines.append([f"{name} = {level}", share, *figures])
    table = pd.DataFrame(lines, columns=["term", "Events/people", *HEADINGS])
    return table.set_index("term").rename_axis(None)


def margins_table(design: Design, effects: pd.DataFrame) -> pd.DataFrame:
    def text(effect: float, lower: float, upper: float) -> str:
        if np.isnan(effect):
            return NO_ESTIMATE
        decimals = int(np.clip(1 - np.floor(np.log10(upper - lower)), 1, 12))
        return f"{effect:+z.{decimals}f} ({lower:+z.{decimals}f} to {upper:+z.{decimals}f})"

    labels = [term.label(term.step) for term in design.terms]
    cells = [text(*row) for row in 100 * effects.to_numpy()]
    return pd.DataFrame({"Percentage points (95% CI)": cells}, labels)


def methods(event: str) -> str:
    return (
        f"Odds ratios (OR) for {event}, from unpenalised logistic regression on the complete "
        "cases. A crude OR is from that predictor alone, and an adjusted OR from all those in the "
        "table, on the same people. Each number enters as a straight line in the log-odds. "
        "Confidence intervals (CI) are from the profile likelihood, and p-values from "
        "likelihood-ratio tests, with no correction for multiple testing. Fitted with statsmodels."
    )
