"""The crude and the adjusted estimates side by side, and as odds ratios in a file."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from helpers.analysis import FilePath, is_taken
from helpers.inference._design import Design
from helpers.inference._fit import Fit
from helpers.tables import write_table

SIZES = ["odds_ratio", "lower", "upper"]
CRUDE_SIZES = [f"crude_{name}" for name in SIZES]
LARGEST_LOG, NARROWEST_LOG = 700, 1e-11  # Beyond these, a float cannot hold the odds ratio.


def estimates(
    design: Design,
    crude: Mapping[str, Fit],
    adjusted: Fit,
    whole: Mapping[str, tuple[float, float]],
) -> pd.DataFrame:
    """A row for each term, in log-odds for one of the column's own units.

    `whole` holds the crude and the adjusted p-value of each category with over two levels.
    """
    rows = []
    for place, term in enumerate(design.terms):
        row: dict[str, float] = {}
        for at, prefix, fit in [(1, "", adjusted), (0, "crude_", crude[term.column])]:
            *sizes, p_value = fit.infer(place)
            row |= {prefix + n: size / term.scale for n, size in zip(SIZES, sizes, strict=True)}
            row[f"{prefix}p_value"] = row[f"{prefix}column_p_value"] = p_value
            # With no level left to compare, the test would only measure the separation.
            if term.column in whole and set(design.places([term.column])) & set(fit.rows.finite):
                row[f"{prefix}column_p_value"] = whole[term.column][at]
        rows.append(row)
    return pd.DataFrame(rows)


def odds_ratios(design: Design, logs: pd.DataFrame, in_steps: bool = False) -> pd.DataFrame:
    """For one of each column's own units if a float can hold that, or else for its step."""
    sizes = logs[SIZES + CRUDE_SIZES]
    width = np.fmin(logs.upper - logs.lower, logs.crude_upper - logs.crude_lower)
    needs_step = (sizes.abs().max(axis=1) > LARGEST_LOG) | (width < NARROWEST_LOG) | in_steps
    per = np.where(needs_step, [term.step for term in design.terms], 1.0)
    table = logs.copy()
    with np.errstate(over="ignore"):
        table[SIZES + CRUDE_SIZES] = np.exp(sizes.mul(per, axis=0))
    table.insert(0, "term", [term.name(one) for term, one in zip(design.terms, per, strict=True)])
    return table.assign(baseline=[term.baseline for term in design.terms], per=per)


def write_odds_ratios(
    design: Design, ratios: pd.DataFrame, warnings: Mapping[str, list[str]], path: FilePath
) -> None:
    """Each row carries the warnings about its column, so that they travel with its figures."""
    if not path or is_taken(path):
        return
    notes = []
    for term, is_lost in zip(design.terms, ratios.odds_ratio.isna(), strict=True):
        lost = ["Separation: there is no finite adjusted odds ratio."] if is_lost else []
        about = [warning for warning, columns in warnings.items() if term.column in columns]
        notes.append(" ".join([*lost, *about]))
    write_table(ratios.assign(note=notes), path)
    print("odds ratios written to", path)
