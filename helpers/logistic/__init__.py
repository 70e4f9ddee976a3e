"""Logistic regression in finished form. The lessons build each piece before importing it."""

from helpers.logistic._functions import cross_entropy, sigmoid
from helpers.logistic._model import LogisticModel
from helpers.logistic._newton import newton

__all__ = ["LogisticModel", "cross_entropy", "newton", "sigmoid"]
