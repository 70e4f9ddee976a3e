"""Cut text into words. The word lists pass through `fold` and `cut` too, so that the two agree."""

import html.entities
import re
import unicodedata

import regex

from helpers.letters import trim_accent_piles

# wordfreq cuts these scripts with compiled tokenizers. Here each character counts as a word.
_CJK = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}ー]"
_LETTER = rf"[\p{{L}}--{_CJK}]"
_INSIDE = rf"[[\p{{L}}\p{{M}}\u200c\u200d]--{_CJK}]"
# wordfreq breaks at an apostrophe between one or two letters and a vowel (l'eau, but not don't).
_JOINER = r"(?:'(?!(?<=(?<![\w'])\w\w?')[aehiouyàáâåèéêìíîïòóôöœùúû])|·)"
# Possessive repeats and the look-behinds keep matching linear in the length of the text.
_WORD = regex.compile(
    rf"(?<![{_INSIDE}\d]){_LETTER}{_INSIDE}*+(?:{_JOINER}{_LETTER}{_INSIDE}*+)*+(?!\d)"
    rf"|[{_CJK}&&\p{{L}}]",
    regex.V1,
)
_UNSPACED = "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]"  # Thai, Lao, Burmese and Khmer.
_NAME = rf"[[\w.+\-]--{_CJK}--{_UNSPACED}]"
_REST = rf"[\S--{_CJK}--{_UNSPACED}]*+"
_DOT_LETTER = re.compile(r"\.[a-z]")
# A two-letter ending may be a word after a missing space ("Thanks.It"), so it needs more to go on.
_ADDRESS = regex.compile(
    rf"(?<!{_NAME})(?:{_NAME}*+(?:@|://){_REST}|www\.{_REST}"
    rf"|{_NAME}++(?<=\w\.(?:(?:com?|org|net|edu|gov|info|ac)\.[a-z]{{2}}|com|org|net|edu|gov|info)"
    rf"\.{{0,3}})(?:[/:?]{_REST})?|{_NAME}++(?<=\w\.[a-z]{{2}})/{_REST})",
    regex.V1,
)
# Optional vowel marks of Arabic and Hebrew, and characters that change only how a word looks.
_DECORATION = regex.compile(r"[[[\u0590-\u06ff]&&\p{Mn}]\u0640\xad\ufe00-\ufe0f]+", regex.V1)
# The capital I may stand for i or for Turkish ı, so capitals can be harmless only if the two are
# one letter. Romanian and Turkish are typed with commas or cedillas under s and t.
_SAME_LETTER = {"i\u0307": "i", "ı": "i", "ș": "ş", "ț": "ţ", "’": "'", "ʼ": "'"}
_IS_CJK = regex.compile(_CJK)
# The standard library's engine is the quicker, so it decides which of the patterns above to try.
_MARKED_OR_CJK = re.compile("[\u0900-\u1dff\u2e80-\U0010ffff]")
_MAYBE_DECORATED = re.compile("[\xad\u0590-\u06ff\ufe00-\ufe0f]")
_PUNCTUATION = ',.:?()"«»“”„-'
_ENTITY = re.compile(r"&#?\w{1,30};")
_TAG = re.compile(
    r"<(?:style|script)\b[^<]*+</\w+>|<!--[^<>]*+>|<!doctype html>"
    r"|</?[a-z][\w:]{0,15}(?:\s[^<>=]{0,99}=[^<>]{0,999})?\s?/?>(?!>)",
    re.IGNORECASE,
)
_THREE_ALIKE = re.compile(r"(.)\1\1")
_STRETCHED = re.compile(r"([^\W\d_])\1{2,}")


def words_of(text: str) -> list[str]:
    """The case-folded words of `text`, without numbers, addresses, HTML or stretched letters."""
    if "&" in text:
        text = _ENTITY.sub(_character, text)
    if "<" in text:
        text = _TAG.sub(" ", text)
    text = fold(text)
    return cut(_STRETCHED.sub(_unstretch, text) if _THREE_ALIKE.search(text) else text)


def cut(text: str) -> list[str]:
    """The words of a text that has been through `fold`."""
    if "@" in text or "://" in text or _DOT_LETTER.search(text):
        text = _ADDRESS.sub(" ", text)
    if not text.isascii() and _MARKED_OR_CJK.search(text):
        # Where there are no spaces, a digit must not take its whole phrase with it.
        return _WORD.findall(re.sub(r"\d", " ", text) if re.search(_UNSPACED, text) else text)
    for mark in _PUNCTUATION:
        if mark in text:
            text = text.replace(mark, " ")
    words = text.split()
    if all(map(str.isalpha, words)):
        return words
    return [word for part in words for word in ([part] if part.isalpha() else _WORD.findall(part))]


def _character(entity: re.Match[str]) -> str:
    """Left to itself, html.unescape would find "&not" in "salt&notes;"."""
    is_known = entity[0][1] == "#" or entity[0][1:] in html.entities.html5
    return html.unescape(entity[0]) if is_known else entity[0]


def _unstretch(run: re.Match[str]) -> str:
    """Pleaseee is please, and coool is cool, but www and iii stay as they are."""
    before = run.string[run.start() - 1 : run.start()]
    after = run.string[run.end() : run.end() + 1]
    return run[1] * 2 if after.isalpha() else run[1] if before.isalpha() else run[0]


def is_cjk(word: str) -> bool:
    return len(word) == 1 and _IS_CJK.match(word) is not None


def fold(text: str) -> str:
    if text.isascii():
        return text.lower()
    if not unicodedata.is_normalized("NFKC", text):
        # NFKC would spell symbols such as ™ and ℃ in letters; it would split ´ from its word.
        text = trim_accent_piles(regex.sub(r"\p{So}", " ", text).replace("´", "'"))
        text = unicodedata.normalize("NFKC", text)
    text = unicodedata.normalize("NFKC", text.casefold())
    for variant, letter in _SAME_LETTER.items():
        text = text.replace(variant, letter)
    return _DECORATION.sub("", text) if _MAYBE_DECORATED.search(text) else text
