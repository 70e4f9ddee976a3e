"""wordfreq's word lists, in the form in which `words_of` will meet the words."""

import gzip
import re
from collections import defaultdict
from itertools import filterfalse

import msgpack
import wordfreq
from wordfreq.transliterate import SR_LATN_TABLE

from helpers.language._words import cut, fold

LIST_FILES: dict[str, str] = dict(sorted(wordfreq.available_languages("small").items()))
SERBIAN_CYRILLIC = "абвгдђежзијклљмнњопрстћуфхцчџш"


def word_frequencies(code: str) -> dict[str, float]:
    """Each listed word's share of the listed words in running text of the language `code`."""
    require_listed(code)
    shares: dict[str, float] = defaultdict(float)
    # Band n holds the words of frequency 10^(-n/100). wordfreq's other readers would keep every
    # list in memory for good.
    for band, entries in enumerate(wordfreq.read_cBpack(LIST_FILES[code])):
        frequency = 10 ** (-band / 100)
        for word in cut(fold(" ".join(filterfalse(_is_domain, entries)))):
            shares[word] += frequency
    total = sum(shares.values())
    frequencies = {word: share / total for word, share in shares.items()}
    # wordfreq lists these two in one script. A text keeps to one, so each gets the full frequency.
    if code == "sh":
        return _in_cyrillic(frequencies) | frequencies
    if code == "zh":
        return frequencies | _in_traditional(frequencies)
    return frequencies


def _is_domain(entry: str) -> bool:
    """In a list, unlike in a message, "amazon.it" has not lost a space."""
    return entry[-3:-2] == "." and re.search(r"\w\.[a-z]{2}$", entry) is not None


def require_listed(code: str) -> None:
    if not isinstance(code, str) or code not in LIST_FILES:
        raise ValueError(
            f"There is no word list for {code!r}. The codes are {' '.join(LIST_FILES)} "
            "(sh is Bosnian, Croatian and Serbian)."
        )


def _in_cyrillic(frequencies: dict[str, float]) -> dict[str, float]:
    cyrillic = {SR_LATN_TABLE[ord(letter)]: letter for letter in SERBIAN_CYRILLIC}
    sound = re.compile("|".join(sorted(cyrillic, key=len, reverse=True)))
    spelt = sound.sub(lambda match: cyrillic[match[0]], " ".join(frequencies)).split()
    pairs = zip(spelt, frequencies.values(), strict=True)
    return {word: frequency for word, frequency in pairs if not word.strip(SERBIAN_CYRILLIC)}


def _in_traditional(frequencies: dict[str, float]) -> dict[str, float]:
    # wordfreq.chinese loads this same table, but importing it needs the jieba tokenizer.
    with gzip.open(wordfreq.util.data_path("_chinese_mapping.msgpack.gz")) as file:
        simplified = msgpack.load(file, strict_map_key=False)
    return {
        chr(traditional): max(frequencies[simple], frequencies.get(chr(traditional), 0))
        for traditional, simple in simplified.items()
        if simple in frequencies
    }
