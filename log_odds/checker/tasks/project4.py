"""Project 4's one check. It reports what next month showed, and never what to do about it."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from numbers import Real
from typing import Any

import numpy as np

from log_odds.checker import visits
from log_odds.checker.task import Array, Assessment, Exercise, Unusable

VISIBLE = 4  # The seed of the month that `check` uses, which is of typical difficulty.
CUSTOMERS = 2_000  # Next month, several times over, so that luck plays little part.
CALL, WASTED_VISIT = 10, 40
BASELINE = 0.174  # The share that was missed in the table.
PASS_MARK = 0.75
FORECAST_SLACK = 0.03
PARTS = ["model", "threshold", "expected_loss"]
BAND_WIDTHS = {"age": 10, "km": 5, "days_ahead": 10}
FEWEST_VISITS = 300
NOTABLE_GAP = 0.05


@lru_cache(2)
def month(seed: int) -> tuple[Any, Array]:
    return visits.next_month(seed, CUSTOMERS)


def ideal(seed: int) -> tuple[Array, float, float]:
    _, chances = month(seed)
    return chances, CALL / WASTED_VISIT, loss(chances, chances)


def tried(handover: Mapping[str, Any], seed: int) -> Any:
    """The model's probabilities for the month, the threshold, and the forecast."""
    if all(handover.get(part) is ... for part in PARTS):
        return ...
    if missing := [part for part in PARTS if handover.get(part, ...) is ...]:
        raise Unusable(f"the handover has no {missing[0]!r}.")
    model, threshold, forecast = (handover[part] for part in PARTS)
    if not isinstance(threshold, Real) or not 0 <= float(threshold) <= 1:
        raise Unusable("the threshold must be one probability, from 0 to 1.")
    if not isinstance(forecast, Real) or not 0 <= float(forecast) < np.inf:
        raise Unusable("expected_loss must be one number, and a loss is never negative.")
    predict = getattr(model, "predict_proba", model)
    if not callable(predict):
        raise Unusable("the model must have predict_proba, or be a function of the rows.")
    rows, _ = month(seed)
    return probabilities(predict(rows.copy()), len(rows)), float(threshold), float(forecast)


def probabilities(result: Any, count: int) -> Array:
    try:
        p = np.asarray(result.sort_index() if hasattr(result, "sort_index") else result, float)
    except (TypeError, ValueError):
        raise Unusable("the model must return numbers.") from None
    if p.shape not in [(count,), (count, 1), (count, 2)]:
        raise Unusable(f"the model was given {count:,} rows, and returned the shape {p.shape}.")
    p = p.reshape(count, -1)[:, -1]
    if np.isnan(p).any():
        raise Unusable(f"the model returned NaN for {np.isnan(p).sum():,} of {count:,} visits.")
    if p.min() < 0 or p.max() > 1:
        raise Unusable("the model returned numbers outside 0 to 1, which are no probabilities.")
    if np.isin(p, [0, 1]).all():
        raise Unusable("the model returned only 0 and 1. Those are decisions, not probabilities.")
    return p


def loss(chances: Array, p: Array | float) -> float:
    """Cross-entropy, averaged over all the ways that the month could go."""
    safe = np.clip(p, 1e-15, 1 - 1e-15)
    return float(-np.mean(chances * np.log(safe) + (1 - chances) * np.log1p(-safe)))


def cost(chances: Array, is_called: Array) -> float:
    return float(np.where(is_called, CALL, WASTED_VISIT * chances).mean())


def assess(result: tuple[Array, float, float], seed: int) -> Assessment:
    p, threshold, forecast = result
    rows, chances = month(seed)
    _, best_threshold, best_loss = ideal(seed)
    their_loss, baseline_loss = loss(chances, p), loss(chances, BASELINE)
    gained = (baseline_loss - their_loss) / (baseline_loss - best_loss)
    their_cost = cost(chances, p > threshold)
    saved = (CALL - their_cost) / (CALL - cost(chances, chances > best_threshold))
    # The loss itself is not shown, or it could be copied into the forecast.
    error = their_loss - forecast

    passes = {
        "loss": gained >= PASS_MARK,
        "cost": saved >= PASS_MARK,
        "forecast": abs(error) <= FORECAST_SLACK,
    }
    findings = {
        "loss": _share(gained, "of the way from the baseline to the truth", "the baseline"),
        "cost": f"£{their_cost:.2f} a visit, "
        + _share(saved, "of the saving that the truth would make", "calling everyone"),
        "forecast": _on_the_forecast(error),
    }
    if not passes["loss"]:
        findings["seen"] = "\n".join(_symptoms(rows, chances, p))
    elif not passes["cost"]:
        findings["seen"] = _on_the_calls(chances, p > threshold)
    elif not passes["forecast"]:
        findings["seen"] = (
            f"{chances.mean():.0%} of visits are missed, against {BASELINE:.0%} before."
        )
    failed = [name for name in passes if not passes[name]]
    if not failed:
        return Assessment(True, "Next month, it meets all three targets.", findings)
    targets = "target" if len(failed) == 1 else "targets"
    listed = ", ".join(failed[:-2] + [" and ".join(failed[-2:])])
    return Assessment(False, f"Next month, it misses the {targets} for {listed}.", findings)


def _share(share: float, of_what: str, rival: str) -> str:
    # Rounded down, so that a miss never shows as the pass mark.
    return f"{np.floor(100 * share):.0f}% {of_what}" if share > 0 else f"no better than {rival}"


def _on_the_forecast(error: float) -> str:
    if abs(error) <= FORECAST_SLACK:
        return f"within {FORECAST_SLACK} of next month's loss"
    how = "far " if abs(error) > 2 * FORECAST_SLACK else ""
    return f"your model does {how}{'worse' if error > 0 else 'better'} next month than you forecast"


def _on_the_calls(chances: Array, is_called: Array) -> str:
    stopped = chances[is_called].sum() / chances.sum()
    return f"It calls {is_called.mean():.0%} of the visits, and stops {stopped:.0%} of the misses."


def _symptoms(rows: Any, chances: Array, p: Array) -> list[str]:
    """Where its probabilities are wrong on average, as somebody watching the month would see."""

    def gap(among: Array) -> float:
        return float(p[among].mean() - chances[among].mean())

    def told(which: str, among: Array) -> str:
        said, true = p[among].mean(), chances[among].mean()
        return f"{which}, it expects {said:.0%} to be missed, and {true:.0%} are."

    everyone = np.ones(len(p), dtype=bool)
    overall, symptoms = abs(gap(everyone)), []
    if overall > NOTABLE_GAP:
        symptoms.append(told("Of all the visits", everyone))
    name, worst = max(_groups(rows), key=lambda group: abs(gap(group[1])))
    if abs(gap(worst)) > overall + NOTABLE_GAP and overall < 3 * NOTABLE_GAP:
        symptoms.append(told(f"Where {name}", worst))
    riskiest = p >= np.quantile(p, 0.9)
    if gap(riskiest) > NOTABLE_GAP:
        symptoms.append(told("Of the tenth that it thinks riskiest", riskiest))
    return symptoms or [
        "Taking any one column at a time, its probabilities are about right on average.",
        "Yet many single visits get a probability that is far from their true chance.",
    ]


def _groups(rows: Any) -> Iterator[tuple[str, Array]]:
    for name in rows.columns.drop(["date", "customer"]):
        width = BAND_WIDTHS.get(name)
        bands = (rows[name] - 1) // width if width else rows[name]
        for band in bands.unique():
            among = (bands == band).to_numpy()
            if among.sum() >= FEWEST_VISITS:
                low, high = rows[name][among].min(), rows[name][among].max()
                yield f"{name} is {low}" if low == high else f"{name} is {low} to {high}", among


EXERCISES = {
    "next_month": Exercise(
        ideal,
        cases=[(VISIBLE,)],
        draw=lambda case: (case.whole(1, 2**62),),
        use=tried,
        assess=assess,
        takes="handover",
    )
}
