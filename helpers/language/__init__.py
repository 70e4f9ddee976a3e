"""Language identification in finished form (lesson 07)."""

from helpers.language._extracts import available_languages, name_of
from helpers.language._identifier import LanguageIdentifier
from helpers.language._lists import LIST_FILES, word_frequencies
from helpers.language._words import words_of

__all__ = [
    "LIST_FILES",
    "LanguageIdentifier",
    "available_languages",
    "name_of",
    "word_frequencies",
    "words_of",
]
