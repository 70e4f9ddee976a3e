"""Cross-validate several kinds of model, and keep the simplest that is as good as any."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn import clone
from sklearn.metrics import log_loss
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.preprocessing import TargetEncoder

from helpers._arrays import Array
from helpers.preparation import Rows, sample_rows

Folds = Sequence[tuple[Rows, Rows]]
USUAL_SAMPLE = 20_000
LARGEST_SAMPLE = 150_000
# To have learnt something, a model must make the held-out labels this many times likelier.
CONVINCING_RATIO = 50


@dataclass(frozen=True)
class Choice:
    name: str
    model: Any  # Not yet fitted.
    losses: pd.DataFrame
    verdict: str


def rows_to_compare_on(rows: pd.DataFrame, y: ArrayLike, jobs: Mapping[str, str]) -> Rows:
    """A sample, which is larger where a rare class or a long list of categories needs it."""
    shares = [rows[name].value_counts(normalize=True) for name in jobs if jobs[name] == "category"]
    # Those values count that fill most of a column. A long tail would be rare in any sample.
    values = max((int((share.cumsum() < 0.8).sum()) + 1 for share in shares), default=0)
    rarest_share = pd.Series(y).value_counts(normalize=True).min()
    needed = max(USUAL_SAMPLE, 25 * values, round(200 / rarest_share))
    return sample_rows(y, min(needed, LARGEST_SAMPLE))


def target_encoder() -> TargetEncoder:
    """One that gives the same result each time. Colab's scikit-learn takes its seed otherwise."""
    if TargetEncoder().shuffle is True:
        return TargetEncoder(random_state=0)
    return TargetEncoder(cv=KFold(5, shuffle=True, random_state=0))


def fitted_score(model: Any, X: Any, y: ArrayLike) -> float:
    """Minus the loss, even on rows that lack some class."""
    return -log_loss(y, model.predict_proba(X), labels=model.classes_)


def search(
    name: str, model: Any, grid: Mapping[str, list[Any]], X: Any, y: ArrayLike, folds: Folds
) -> GridSearchCV:
    """scikit-learn's search for the lowest loss, which prints a dot for each fit."""

    def score(model: Any, X: Any, y: ArrayLike) -> float:
        print(".", end="", flush=True)
        return fitted_score(model, X, y)

    print(f"{name} ", end="", flush=True)
    found = GridSearchCV(model, grid, scoring=score, cv=folds, refit=False, error_score="raise")
    found.fit(X, y)
    print()
    return found


def choose(searches: Mapping[str, GridSearchCV], groups: ArrayLike) -> Choice:
    """The one-standard-error rule. `searches` runs from the baseline to the most complex.

    `groups` numbers each row's group, from 0.
    """
    by_fold = pd.DataFrame({name: _fold_losses(found) for name, found in searches.items()})
    held_out = np.array([len(rows) for _, rows in next(iter(searches.values())).cv])
    baseline = by_fold.columns[0]
    best = by_fold.mean().idxmin()
    gaps = by_fold.sub(by_fold[best], axis=0)  # Fold by fold, since hard folds are hard for all.
    losses = pd.DataFrame(
        {"loss": by_fold.mean(), "above the best": gaps.mean(), "standard error": gaps.sem()}
    ).fillna(0)

    # Of several tries on noise, one is often a standard error ahead, so ask for more than that.
    # A group's rows may all repeat one piece of luck, unless the gain is seen in every fold.
    rows_per_group = np.bincount(np.asarray(groups))[np.asarray(groups)].mean()
    log_ratio = held_out @ gaps[baseline]
    is_steady = losses.loc[baseline, "above the best"] > 4 * gaps[baseline].sem()
    is_learnt = log_ratio / (1 if is_steady else rows_per_group) > np.log(CONVINCING_RATIO)
    is_close = losses["above the best"] <= losses["standard error"]
    name = is_close.idxmax() if is_learnt else baseline
    model = clone(searches[name].estimator).set_params(**searches[name].best_params_)
    return Choice(name, model, losses, _verdict(name, best, losses, held_out.sum()))


def _fold_losses(found: GridSearchCV) -> list[float]:
    scores = [found.cv_results_[f"split{fold}_test_score"] for fold in range(found.n_splits_)]
    return [-of_fold[found.best_index_] for of_fold in scores]


def _verdict(name: str, best: str, losses: pd.DataFrame, rows: int) -> str:
    loss, baseline = losses["loss"], losses.index[0]
    if name == baseline:
        return (
            f"Nothing was learnt: on {rows:,} held-out rows, no model beat the baseline's loss of "
            f"{loss[baseline]:.3f} by more than luck could. Every row gets the same probabilities. "
            "Look for better columns, or more rows."
        )
    won = f"The winner is {name}, with a loss of {loss[name]:.3f} against the baseline's "
    won += f"{loss[baseline]:.3f}: "
    if name == best:
        return won + "it is the best, and nothing simpler is within a standard error of it."
    return won + f"it is the simplest within a standard error of the best, which is {best}."


def out_of_fold(
    model: Any, X: Any, y: NDArray[Any], folds: Folds
) -> tuple[list[Any], NDArray[Any], Array]:
    """Each fold's fitted model; and the held-out rows' labels and probabilities, fold by fold.

    (cross_val_predict refuses folds by time, which never hold out the earliest rows.)
    """
    rows_of = getattr(X, "iloc", X)
    models = [clone(model).fit(rows_of[inside], y[inside]) for inside, _ in folds]
    held_out = [outside for _, outside in folds]
    P = [one.predict_proba(rows_of[rows]) for one, rows in zip(models, held_out, strict=True)]
    return models, y[np.concatenate(held_out)], np.vstack(P)
