"""Newton's method as a scikit-learn classifier: checks, units and warnings."""

import warnings
from numbers import Real
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import Tags
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from helpers.logistic._functions import sigmoid
from helpers.logistic._newton import Fit, Floats, newton

MOST_COLUMNS = 5_000
FLOATS = [np.float64, np.float32]  # Either is taken as it is, which saves a copy.
ENDINGS = {
    "separable": "The classes are separable, wholly or in part, so no weights are best: these are "
    "arbitrary, and have no standard errors. Set l2 above 0, or drop the column that gives the "
    "label away.",
    "unfinished": "Newton's method did not converge, so these weights are not the best and have no "
    "standard errors. Raise l2, or look for extreme values in X.",
}


class LogisticModel(ClassifierMixin, BaseEstimator):
    """Binary logistic regression, fitted by Newton's method.

    It minimises the summed loss plus `l2` / 2 times the squared weights, so `l2` is scikit-learn's
    1 / C. Class 1 is `classes_[1]`, the label that sorts last. `standard_errors_` has the
    intercept first, and is infinite for whatever the data cannot determine.
    """

    __module__ = "helpers.logistic"  # So that a saved model names no private module.

    classes_: NDArray[Any]
    coef_: Floats
    intercept_: Floats
    standard_errors_: Floats

    def __init__(self, l2: float = 0.0) -> None:
        self.l2 = l2

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        if not (isinstance(self.l2, Real) and 0 <= float(self.l2) < np.inf):
            raise ValueError(f"l2 must be a finite number, 0 or more, and is {self.l2!r}.")
        _require_dates_present(X)
        features, labels = validate_data(self, X, y, dtype=FLOATS, ensure_all_finite=False)
        self._require_finite(features)
        if features.shape[1] > MOST_COLUMNS:
            raise ValueError(
                f"X has {features.shape[1]:,} columns, and Newton's method here takes at most "
                f"{MOST_COLUMNS:,}. Use scikit-learn's LogisticRegression."
            )
        classes = _two_classes(labels)
        A, centre, scale = _standardise(features, self.l2)
        fit = newton(A, (labels == classes[1]).astype(float), np.append(0, self.l2 / scale**2))

        to_raw_units = np.diag(np.append(1, 1 / scale))
        to_raw_units[0, 1:] = -centre / scale
        theta = to_raw_units @ fit.theta
        self.classes_ = classes
        self.intercept_ = theta[:1]
        self.coef_ = theta[None, 1:]
        self.standard_errors_ = np.full(len(theta), np.inf)
        if fit.covariance is not None:
            variances = np.sum(to_raw_units @ fit.covariance * to_raw_units, axis=1)
            determined = np.abs(to_raw_units) @ fit.redundant == 0
            self.standard_errors_[determined] = np.sqrt(variances[determined])
        self._warn_about(fit)
        return self

    def decision_function(self, X: ArrayLike) -> Floats:
        """The score of each row: the log-odds of `classes_[1]`."""
        check_is_fitted(self)
        _require_dates_present(X)
        features = validate_data(self, X, dtype=FLOATS, ensure_all_finite=False, reset=False)
        self._require_finite(features)
        return features @ self.coef_[0] + self.intercept_[0]

    def predict_proba(self, X: ArrayLike) -> Floats:
        z = self.decision_function(X)
        return np.column_stack([sigmoid(-z), sigmoid(z)])

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        is_one = self.decision_function(X) > 0
        return self.classes_[is_one.astype(int)]

    def score(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """The accuracy."""
        return super().score(X, _typed(np.asarray(y)), sample_weight)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags

    def _require_finite(self, X: Floats) -> None:
        if not np.isfinite(X).all():
            raise ValueError(
                f"X holds NaN or infinity, in {self._columns(~np.isfinite(X).all(axis=0))}. "
                "Drop those rows, or replace the values (SimpleImputer fills in NaN)."
            )

    def _warn_about(self, fit: Fit) -> None:
        if fit.redundant.any():
            warnings.warn(
                f"X is redundant in {self._columns(fit.redundant[1:])}: a column is constant, or "
                "can be made from others, so their weights are not unique. Drop one (such as one "
                "dummy of each category), or raise l2.",
                stacklevel=3,
            )
        if fit.ending != "converged":
            warnings.warn(ENDINGS[fit.ending], ConvergenceWarning, stacklevel=3)

    def _columns(self, chosen: Any) -> str:
        names = getattr(self, "feature_names_in_", np.arange(len(chosen)))[chosen].tolist()
        more = f" and {len(names) - 10} more" if len(names) > 10 else ""
        noun = "columns" if len(names) > 1 else "column"

        return f"{noun} {', '.join(map(repr, names[:10]))}{more}"


def _typed(y: NDArray[Any]) -> NDArray[Any]:
    """scikit-learn's metrics refuse numbers that are held as objects."""
    is_hidden = y.dtype == object and all(isinstance(label, Real | np.bool_) for label in y.flat)
    return np.array(y.tolist()) if is_hidden else y


def _require_dates_present(X: Any) -> None:
    """As a float, a missing date or duration would pass for a huge negative number."""
    if not isinstance(X, pd.DataFrame | np.ndarray) or X.ndim != 2:
        return
    times = pd.DataFrame(X, copy=False).select_dtypes(["datetime", "datetimetz", "timedelta"])
    if gaps := times.columns[times.isna().any()].tolist():
        raise ValueError(f"X holds NaT, a missing date, in {gaps}. Drop those rows, or fill them.")


def _two_classes(y: NDArray[Any]) -> NDArray[Any]:
    try:
        classes = _typed(np.unique(y))
    except TypeError as error:
        raise ValueError("y mixes kinds of label, or has missing ones: make them alike.") from error
    if len(classes) == 1:
        raise ValueError(f"y has only one class, {classes[0]}. Give examples of both classes.")
    if len(classes) > 2:
        check_classification_targets(y)
        raise ValueError(
            f"Only binary classification is supported, and y has {len(classes)} classes. Merge "
            "them into two, or use scikit-learn's LogisticRegression (lesson 10)."
        )
    return classes


def _standardise(X: Floats, l2: float) -> tuple[Floats, Floats, Floats]:
    """A column of ones and the features in common units, with each one's centre and scale.

    Newton's steps do not depend on units, but their rounding errors do. Medians are used so that
    one wild value cannot squash the rest of its column into the last few digits.
    """
    sample = X[:: 1 + len(X) // 1_000].astype(float)
    centre = np.median(sample, axis=0)
    A = np.zeros((len(X), X.shape[1] + 1))
    features = np.subtract(X, centre, out=A[:, 1:])
    length = np.sqrt(np.einsum("ij,ij->j", features, features))
    if not np.isfinite(length).all():
        raise ValueError("X holds values too large to square. Change their units.")
    rounding = 16 * np.finfo(float).eps * np.abs(centre)
    constant = length / np.sqrt(len(X)) <= rounding
    features[:, constant] = 0
    gaps = np.abs(sample - centre)
    typical = np.ma.median(np.ma.masked_where(gaps <= rounding, gaps), axis=0).filled(length)
    # Counting the penalty keeps it from dwarfing the rest of the Hessian when units are tiny.
    scale = np.where(constant, 1, np.hypot(typical, np.sqrt(l2 / len(X))))
    A *= np.append(1, 1 / scale)
    A[:, 0] = 1
    return A, centre, scale
