"""Lesson 06's way of reading a text."""

import unicodedata

import regex

__all__ = ["letters_of", "trim_accent_piles"]


def letters_of(text: str) -> str:
    """The letters a to z of `text`, lower-cased. Accented letters are dropped, however typed."""
    return regex.sub("[^a-z]+", "", unicodedata.normalize("NFC", trim_accent_piles(text)).lower())


def trim_accent_piles(text: str) -> str:
    """Normalising sorts a letter's marks in quadratic time, and no language has over 30 on one."""
    return regex.sub(r"(\p{M}{30})\p{M}+", r"\1", text)
