"""The languages that are learnt from gflanguages' extracts, and every language's name."""

from collections import defaultdict
from functools import cache
from typing import Any

from helpers.datasets import language_records
from helpers.language._lists import LIST_FILES

# A language with a two-letter code is taken regardless. From one sentence, a model is so vague
# that it takes more of its neighbours' texts than it is worth.
FEWEST_SPEAKERS, SHORTEST_EXTRACT = 1_000_000, 500
LISTED_AS = {"bs": "sh", "hr": "sh", "sr": "sh", "tl": "fil", "zlm": "ms"}
# This extract reads as Northern Ndebele, which is a form of Zulu, and not as the Southern.
MISLABELLED = {"nr"}
SPECIMENS = ["styles", "tester", *(f"specimen_{size}" for size in (48, 36, 32, 21, 16))]
NAMES = {
    "hy": "Armenian",
    "ms": "Malay",
    "sh": "Bosnian, Croatian or Serbian",
    "tw": "Twi",
    "zh": "Chinese",
}


def available_languages() -> dict[str, str]:
    """Each code that `LanguageIdentifier` can learn, and its English name. wordfreq's are first."""
    return {code: name_of(code) for code in [*LIST_FILES, *extract_codes()]}


@cache
def extract_codes() -> list[str]:
    return sorted(filter(_is_learnt, _by_code()))


def name_of(code: str) -> str:
    """A code that is nobody's, as `add` allows, is its own name."""
    entry = _by_code()[code][0] if code in _by_code() else language_records().get(f"{code}_Latn")
    if code in NAMES or entry is None:
        return NAMES.get(code, code)
    return str(entry.preferred_name or entry.name).partition(" (")[0]


def extract(code: str) -> tuple[str, str]:
    """A language's sample text and its alphabet, in each script that is in wide use."""
    main, *others = _by_code()[code]
    entries = [main, *(e for e in others if e.population >= FEWEST_SPEAKERS and _lines(e))]
    text = "\n".join(line for entry in entries for line in _lines(entry))
    return text, " ".join(entry.exemplar_chars.base for entry in entries)


def _lines(entry: Any) -> list[str]:
    """The specimens repeat each other, in whole lines and in parts of them."""
    specimens = (getattr(entry.sample_text, name) for name in SPECIMENS)
    lines = dict.fromkeys(filter(None, "\n".join(specimens).splitlines()))
    return [line for line in lines if not any(line in other for other in lines if other != line)]


def _is_learnt(code: str) -> bool:
    main = _by_code()[code][0]
    speakers, characters = (1, 1) if len(code) == 2 else (FEWEST_SPEAKERS, SHORTEST_EXTRACT)
    is_enough = main.population >= speakers and sum(map(len, _lines(main))) >= characters
    return is_enough and code not in {*LIST_FILES, *LISTED_AS, *MISLABELLED}


@cache
def _by_code() -> dict[str, list[Any]]:
    """gflanguages has an entry for each script. First comes the most used that has an extract."""
    entries = defaultdict(list)
    for entry in language_records().values():
        if not entry.historical:
            entries[entry.language].append(entry)
    for scripts in entries.values():
        scripts.sort(
            key=lambda entry: (not entry.sample_text.specimen_16, -entry.population, entry.id)
        )
    return dict(entries)
