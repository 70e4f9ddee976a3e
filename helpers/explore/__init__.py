"""The lessons' interactive figures. End a cell with one of these calls to show it."""

from helpers.explore._evidence import languages, letters
from helpers.explore._lines import confidence, line, losses
from helpers.explore._training import descent, epochs

__all__ = ["confidence", "descent", "epochs", "languages", "letters", "line", "losses"]
