"""Logistic regression in finished form. The lessons build each piece before importing it."""

from helpers.logistic._functions import cross_entropy, sigmoid
from helpers.logistic._model import LogisticModel

__all__ = ["LogisticModel", "cross_entropy", "sigmoid"]
