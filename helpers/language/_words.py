"""Cut text into words. The word lists pass through the same steps, so the two always agree."""

import unicodedata

import regex

from helpers.letters import _trim_accent_piles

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
_NAME = rf"[[\w.+\-]--{_CJK}]"
_REST = rf"[\S--{_CJK}]*+"
_MAYBE_ADDRESS = regex.compile(r"@|://|\.[a-z]")
_ADDRESS = regex.compile(
    rf"(?<!{_NAME})(?:{_NAME}*+(?:@|://){_REST}|www\.{_REST}"
    rf"|{_NAME}++(?<=\w\.(?:com|org|net|edu|gov|info|[a-z]{{2}})\.{{0,3}})(?:[/:?]{_REST})?)",
    regex.V1,
)
# Optional vowel marks of Arabic and Hebrew, and characters that change only how a word looks.
_DECORATION = regex.compile(r"[[[\u0590-\u06ff]&&\p{Mn}]\u0640\xad\ufe00-\ufe0f]+", regex.V1)
# The capital I may stand for i or for Turkish ı, so capitals can be harmless only if the two are
# one letter. Romanian and Turkish are typed with commas or cedillas under s and t.
_SAME_LETTER = {"i\u0307": "i", "ı": "i", "ș": "ş", "ț": "ţ", "’": "'", "ʼ": "'"}
_IS_CJK = regex.compile(_CJK)


def words_of(text: str) -> list[str]:
    """The case-folded words of `text`, without numbers, web addresses or e-mail addresses."""
    text = text.lower() if text.isascii() else _fold(text)
    if _MAYBE_ADDRESS.search(text):
        text = _ADDRESS.sub(" ", text)
    return _WORD.findall(text)


def is_cjk(word: str) -> bool:
    return len(word) == 1 and _IS_CJK.match(word) is not None


def _fold(text: str) -> str:
    if not unicodedata.is_normalized("NFKC", text):
        # NFKC would spell symbols such as ™ and ℃ in letters; it would split ´ from its word.
        text = _trim_accent_piles(regex.sub(r"\p{So}", " ", text).replace("´", "'"))
    text = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", text).casefold())
    for variant, letter in _SAME_LETTER.items():
        text = text.replace(variant, letter)
    return _DECORATION.sub("", text)
