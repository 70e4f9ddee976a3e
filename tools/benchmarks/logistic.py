"""LogisticModel beside scikit-learn's solvers and statsmodels, all brought to the same optimum."""

import time
import warnings
from collections.abc import Callable
from functools import partial

import numpy as np
import statsmodels.api as sm
from sklearn.linear_model import LogisticRegression

from helpers.logistic import LogisticModel, sigmoid
from tools.benchmarks._cost import cost

Fitter = Callable[[np.ndarray, np.ndarray], np.ndarray]
SAME_OPTIMUM = 1e-6
SOLVERS = ["newton-cholesky", "lbfgs", "newton-cg"]


def sample(rows: int, correlation: float) -> tuple[np.ndarray, np.ndarray]:
    """Twenty features, of which numbers i and j have the correlation `correlation` ** |i - j|."""
    rng, places = np.random.default_rng(0), np.arange(20)
    covariance = correlation ** np.abs(places[:, None] - places)
    X = rng.multivariate_normal(np.zeros(20), covariance, rows)
    return X, (rng.random(rows) < sigmoid(X @ rng.normal(0, 0.5, 20))).astype(int)


def ours(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    model = LogisticModel().fit(X, y)
    return np.append(model.intercept_, model.coef_)


def with_statsmodels(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    return sm.Logit(y, sm.add_constant(X)).fit(disp=False).params


def with_scikit_learn(X: np.ndarray, y: np.ndarray, solver: str, tol: float) -> np.ndarray:
    model = LogisticRegression(C=np.inf, solver=solver, tol=tol, max_iter=10_000).fit(X, y)
    return np.append(model.intercept_, model.coef_)


def loosest(solver: str, X: np.ndarray, y: np.ndarray, optimum: np.ndarray) -> Fitter:
    """The solver at the loosest tolerance that reaches the optimum, or else at the tightest."""
    for power in range(3, 13):
        fitter = partial(with_scikit_learn, solver=solver, tol=10.0**-power)
        if np.abs(fitter(X, y) - optimum).max() < SAME_OPTIMUM:
            break
    return fitter


def best_seconds(fitter: Fitter, X: np.ndarray, y: np.ndarray) -> float:
    # NumPy's and SciPy's thread pools spin for a while after use, and would slow the next fitter.
    time.sleep(1)
    times = []
    for _ in range(15):
        start = time.perf_counter()
        fitter(X, y)
        times.append(time.perf_counter() - start)
    return min(times)


def main() -> None:
    warnings.simplefilter("ignore")
    print("| Features | Fitter | ms | Time against ours | Furthest weight |\n|---|---|--:|--:|--:|")
    for kind, correlation in [("correlated", 0.9), ("independent", 0.0)]:
        X, y = sample(100_000, correlation)
        optimum = with_statsmodels(X, y)
        fitters: dict[str, Fitter] = {"ours": ours, "statsmodels": with_statsmodels}
        fitters |= {solver: loosest(solver, X, y, optimum) for solver in SOLVERS}
        seconds = {name: best_seconds(fitter, X, y) for name, fitter in fitters.items()}
        for name, fitter in fitters.items():
            gap = np.abs(fitter(X, y) - optimum).max()
            ratio = seconds[name] / seconds["ours"]
            print(f"| {kind} | {name} | {seconds[name] * 1e3:.0f} | {ratio:.2f} | {gap:.0e} |")
    for rows in (100_000, 1_000_000):
        X, y = sample(rows, 0.9)
        print(f"{rows:,} rows: {best_seconds(ours, X, y):.2f} s, {cost(ours, X, y)[1]:.0f} MB")


if __name__ == "__main__":
    main()
