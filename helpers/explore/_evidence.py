"""Explorers that weigh the evidence in a typed text (lessons 06, 07 and 13)."""

from collections import Counter
from collections.abc import Callable, Mapping
from html import escape

import numpy as np
import regex
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from helpers._arrays import Array
from helpers._fonts import is_drawable
from helpers._marks import BACKING, COLOURS, INK
from helpers.explore._controls import text_box
from helpers.explore._explorer import Explorer, panels
from helpers.language import LanguageIdentifier, name_of, words_of
from helpers.letters import letters_of
from helpers.logistic import sigmoid

LONGEST_TEXT = 200_000
SHOWN_WORDS = 8
VOTING_WORDS = 12
LONGEST_LABEL = 12
LONGEST_LISTED = 100
SURE = 0.75
_CJK = r"\p{Han}\p{Hiragana}\p{Katakana}"
_LETTERS = rf"[[\p{{L}}\p{{M}}]--[{_CJK}]]++"
TYPED_WORD = regex.compile(rf"[{_CJK}\p{{Sc}}]|{_LETTERS}(?:['’]{_LETTERS})*+", regex.V1)


def letters(weights: Mapping[str, float], text: str) -> Explorer:
    """Type a text, and watch its letters' weights add up to English or Italian."""
    figure, (ax,) = panels(1, width=8)
    ax.set(xlabel="letters read", ylabel="log-odds of English against Italian")
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    ax.axhline(0, color="0.4", linewidth=1)
    weight_of = dict(weights)

    def draw(text: str) -> None:
        found = letters_of(text) if len(text) <= LONGEST_TEXT else ""
        total = np.cumsum([0, *(weight_of[letter] for letter in found)])
        # Limits move in jumps, so that the axes hold still while the learner types.
        reach = _round_up(np.abs(total).max() * 1.25, least=4)
        ax.set(xlim=(0, _round_up(len(found) + 1, least=32)), ylim=(-reach, reach))
        if not found:
            ax.set_title(_why_nothing(text, "letters from a to z"))
            return
        ax.plot(total, color=INK, linestyle="-", marker="." if len(found) < 64 else "")
        if len(found) < 64:
            for place, letter in enumerate(found, start=1):
                ax.text(place, total[place] + 0.07 * reach, letter, ha="center", bbox=BACKING)
        winner = "English" if total[-1] > 0 else "Italian"
        p = sigmoid(abs(total[-1]))
        ax.set_title(f"Total {total[-1]:+.2f}: {winner}, with probability {_chance(p)}")

    return Explorer(figure, draw, text=text_box(text))


def languages(identifier: LanguageIdentifier, text: str) -> Explorer:
    """Type a text: its likeliest languages, and how each word votes between the first two."""
    figure, (ax,) = panels(1, width=8, height=3.4)
    ax.set(xlim=(0, 1), ylim=(5, -0.2), yticks=[], xlabel="probability")

    def draw(text: str) -> str:
        words = words_of(text) if len(text) <= LONGEST_TEXT else []
        if not words:
            ax.set_title(_why_nothing(text, "words"))
            return ""
        p = identifier.predict_proba([text])[0]
        top = np.argsort(-p, kind="stable")[:5]
        names = [name_of(identifier.languages[at])[:40] for at in top]
        _rows(ax, p[top], [f"{name}  {p[at]:.3f}" for name, at in zip(names, top, strict=True)])
        answer = f"Answer: {names[0]}" if p.max() >= SURE else "Not sure. The likeliest are:"
        fits = identifier.predict([text])[0]
        ax.set_title(answer if fits else "No language fits", parse_math=False)
        each = identifier.log_likelihoods(words[:VOTING_WORDS])[:, top[:2]]
        typed = _as_typed(words[:VOTING_WORDS], text, words_of)
        spellings = [typed.get(word, word) for word in words]
        return _votes(spellings, each[:, 0] - each[:, -1], names[0], names[:2][-1])

    return Explorer(figure, draw, text=text_box(text))


def _votes(words: list[str], ratios: Array, first: str, second: str) -> str:
    """An HTML table, with a bar to the right for `first`, and to the left for `second`."""
    reach = _round_up(np.abs(ratios).max(), least=8)
    rows = []
    for word, ratio in zip(words, ratios, strict=False):
        width = 50 * abs(ratio) / reach
        place = f"width:{width:.1f}%;margin-left:{50 - width * (ratio < 0):.1f}%"
        bar = f'<div style="height:.7em;background:{COLOURS[int(ratio > 0)]};{place}"></div>'
        shown = escape(word if len(word) <= 30 else f"{word[:30]}…")
        rows.append(
            f'<tr><td style="font-size:1.2em"><bdi>{shown}</bdi>'
            f'<td style="text-align:right;padding:0 1em">{ratio:+z.1f}<td style="width:24em">{bar}'
        )
    more = f" (the first {len(ratios)} words)" if len(words) > len(ratios) else ""
    return (
        '<div class="tex2jax_ignore mathjax_ignore" style="line-height:1.7">Log likelihood ratios'
        f" for <bdi>{escape(first)}</bdi> against <bdi>{escape(second)}</bdi>{more}:"
        f"<table>{''.join(rows)}</table></div>"
    )


def words(
    models: Mapping[str, tuple[Mapping[str, float], float]],
    tokens: Callable[[str], list[str]],
    text: str,
) -> Explorer:
    """Type a message: what its words add to the score under each model's weights and bias.

    Words are shown as typed. Those that the figure cannot draw whole are listed below it.
    """
    figure, axes = panels(len(models), width=9, height=5)
    for ax in axes:
        ax.set(xlim=(-8, 8), ylim=(SHOWN_WORDS + 2, -0.2), yticks=[], xlabel="log-odds of spam")
        ax.set_title(" \n ")
    weights_of = [dict(weights) for weights, _ in models.values()]

    def draw(text: str) -> str:
        counts = Counter(tokens(text) if len(text) <= LONGEST_TEXT else [])
        votes = [{word: n * w.get(word, 0) for word, n in counts.items()} for w in weights_of]
        # Both panels list the same words, in the message's order, so that rows can be compared.
        strongest = sorted(counts, key=lambda word: -max(abs(vote[word]) for vote in votes))
        shown = [word for word in counts if word in strongest[:SHOWN_WORDS]]
        typed = _as_typed(shown, text, tokens)
        drawn = [word for word in shown if is_drawable(typed[word][:LONGEST_LABEL])]
        remarks = {word: _remark(counts[word], word in weights_of[0]) for word in shown}
        for ax, vote, (name, (_, bias)) in zip(axes, votes, models.items(), strict=True):
            rows = [("bias", bias)]
            rows += [(_cut(typed[w], LONGEST_LABEL) + remarks[w], vote[w]) for w in drawn]
            if below := [vote[word] for word in shown if word not in drawn]:
                rows.append((f"{len(below)} in the table below", sum(below)))
            if others := [vote[word] for word in strongest[SHOWN_WORDS:]]:
                rows.append((f"{len(others):,} more", sum(others)))
            _rows(ax, np.array([v for _, v in rows]), [f"{n}  {v:+z.1f}" for n, v in rows])
            total = bias + sum(vote.values())
            result = f"total {total:+z.1f}, P(spam): {_chance(sigmoid(total))}"
            ax.set_title(f"{name}\n{result if counts else _why_nothing(text, 'words')}")
        listed = [word for word in shown if word not in drawn or len(typed[word]) > LONGEST_LABEL]
        table = [(typed[word], remarks[word], [vote[word] for vote in votes]) for word in listed]
        return _weights_table(list(models), table) if table else ""

    return Explorer(figure, draw, text=text_box(text))


def _as_typed(wanted: list[str], text: str, tokens: Callable[[str], list[str]]) -> dict[str, str]:
    """Each token's first spelling in `text`. A stand-in, such as NUMBER, keeps its own name."""
    typed: dict[str, str] = {}
    # Asking `tokens` about each word undoes whatever folding it does, without knowing what that is.
    for spelling in dict.fromkeys(TYPED_WORD.findall(text) if wanted else []):
        if len(found := tokens(spelling)) == 1:
            typed.setdefault(found[0], spelling)
        if typed.keys() >= set(wanted):
            break
    return {word: typed.get(word, word) for word in wanted}


def _weights_table(models: list[str], rows: list[tuple[str, str, list[float]]]) -> str:
    """An HTML table of what each word adds under each model."""
    right = 'style="text-align:right;padding-left:2em"'
    head = "".join(f"<th {right}>{escape(name)}</th>" for name in models)
    body = "".join(
        '<tr><td style="font-size:1.2em;overflow-wrap:anywhere">'
        f"<bdi>{escape(_cut(word, LONGEST_LISTED))}</bdi>{remark}</td>"
        + "".join(f"<td {right}>{value:+z.1f}</td>" for value in values)
        + "</tr>"
        for word, remark, values in rows
    )
    return (
        '<table class="tex2jax_ignore mathjax_ignore" style="line-height:1.7">'
        f"<tr><th></th>{head}</tr>{body}</table>"
    )


def _rows(ax: Axes, values: Array, labels: list[str]) -> None:
    """A labelled bar on each row. Labels sit above their bars, so the layout never changes."""
    colours = [COLOURS[int(value > 0)] for value in values]
    places = np.arange(len(values)) + 0.7
    ax.hlines(places, 0, values, colors=colours, linewidth=7)
    for place, label in zip(places, labels, strict=True):
        ax.text(0, place - 0.2, f" {label}", parse_math=False)


def _remark(count: int, is_known: bool) -> str:
    return (f" × {count:,}" if count > 1 else "") + ("" if is_known else " (unknown)")


def _cut(word: str, longest: int) -> str:
    return word if len(word) <= longest else f"{word[: longest - 1]}…"


def _chance(p: float | Array) -> str:
    """Never rounded to certainty, which no score gives."""
    return "above 0.999" if p > 0.999 else "below 0.001" if p < 0.001 else f"{p:.3f}"


def _why_nothing(text: str, units: str) -> str:
    if len(text) > LONGEST_TEXT:
        return f"Too long: the limit is {LONGEST_TEXT:,} characters"
    return f"No {units}, so there is no evidence"


def _round_up(value: float, least: float) -> float:
    return 2 ** np.ceil(np.log2(max(value, least)))
