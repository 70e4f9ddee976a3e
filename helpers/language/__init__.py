"""Language identification in finished form (lesson 07)."""

from helpers.language._extracts import available_languages
from helpers.language._identifier import LanguageIdentifier
from helpers.language._lists import word_frequencies
from helpers.language._words import words_of

__all__ = ["LanguageIdentifier", "available_languages", "word_frequencies", "words_of"]
