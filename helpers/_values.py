"""When two of a table's values are the same, for the reader and the templates alike."""

import re
import unicodedata
from collections.abc import Collection
from contextlib import suppress
from numbers import Number

FEWEST_EXAMPLES = 5  # Of each class.
FEW_VALUES = 50  # Where a column had no more values than this, a new one is worth a warning.
# Not three zeros, since 1.000 may be a thousand.
WHOLE_WITH_ZEROS = re.compile(r"\A([-+]?[0-9]+)[.,]00?\Z")
GENOTYPE = re.compile(r"(?:([a-z])\1)+", re.IGNORECASE)


def folded(value: object) -> str:
    """One spelling for values that differ in case or spaces, and for 1, 1.0, "1" and "1.0".

    Other texts stay apart even if they are equal as numbers: versions 1.10 and 1.1, say.
    """
    text = " ".join(unicodedata.normalize("NFKC", str(value)).split()).casefold()
    if not isinstance(value, Number):
        return WHOLE_WITH_ZEROS.sub(r"\1", text)
    with suppress(ValueError):  # True is a Number too.
        return f"{float(text):.15g}" if len(text) < 18 else text
    return text


def are_genotypes(values: Collection[object]) -> bool:
    """Whether all are like AA, Aa and aa, which folding would make one value."""
    return len(values) > 0 and all(GENOTYPE.fullmatch(str(value).strip()) for value in values)


def spelling(value: object) -> str:
    return WHOLE_WITH_ZEROS.sub(r"\1", str(value).strip())
