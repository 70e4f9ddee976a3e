"""Lesson 06's way of reading a text."""

import re
import unicodedata

__all__ = ["letters_of"]


def letters_of(text: str) -> str:
    """The letters a to z of `text`, lower-cased. Accented letters are dropped, however typed."""
    return re.sub("[^a-z]+", "", unicodedata.normalize("NFC", text).lower())
