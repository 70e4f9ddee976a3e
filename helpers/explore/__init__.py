"""The lessons' interactive figures. End a cell with one of these calls to show it."""

from helpers.explore._bells import bells
from helpers.explore._choices import costs, penalty, training_size
from helpers.explore._digits import digit
from helpers.explore._evidence import languages, letters, words
from helpers.explore._explorer import Explorer
from helpers.explore._flights import flights
from helpers.explore._groups import thresholds
from helpers.explore._lines import confidence, line, losses, outlier
from helpers.explore._predictors import predictors
from helpers.explore._questions import question
from helpers.explore._splines import spline
from helpers.explore._training import descent, epochs

__all__ = [
    "Explorer",
    "bells",
    "confidence",
    "costs",
    "descent",
    "digit",
    "epochs",
    "flights",
    "languages",
    "letters",
    "line",
    "losses",
    "outlier",
    "penalty",
    "predictors",
    "question",
    "spline",
    "thresholds",
    "training_size",
    "words",
]
