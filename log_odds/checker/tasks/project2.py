"""Milestones of project 2: who wrote the Federalist? pandas is imported when a case is run."""

from functools import partial
from typing import Any, TypeAlias

import numpy as np

from log_odds.checker.maths import logit, sigmoid
from log_odds.checker.random_case import Case, RandomCase
from log_odds.checker.task import (
    FLIPPED_SIGN,
    LOG_BASE,
    Deferred,
    Exercise,
    Milestone,
    constant,
    not_finite,
)

Table: TypeAlias = Any
Column: TypeAlias = Any
WORDS = ["by", "on", "upon"]
UNSMOOTHED = "a count of zero was not smoothed."


def column(values: Any, labels: Any) -> Column:
    import pandas as pd

    return pd.Series(values, index=list(labels))


def papers(rows: dict[int, list[int]]) -> Deferred:
    def make() -> Table:
        import pandas as pd

        return pd.DataFrame(list(rows.values()), index=list(rows), columns=WORDS)

    return Deferred(make)


def labelled(entries: dict[Any, Any]) -> Deferred:
    return Deferred(lambda: column(list(entries.values()), entries))


def rates(counts: Table, lengths: Column, authors: Column) -> Table:
    return 1_000 * counts.groupby(authors).sum().div(lengths.groupby(authors).sum(), axis=0)


def probabilities(counts: Table, alpha: float) -> Column:
    return (counts.sum() + alpha) / (counts.sum() + alpha).sum()


def bags(counts: Table, authors: Column, alpha: float) -> list[Column]:
    return [probabilities(counts[authors == name], alpha) for name in ("Madison", "Hamilton")]


def weights_of(counts: Table, authors: Column, alpha: float) -> Column:
    return np.log(np.divide(*bags(counts, authors, alpha)))


def log_odds(counts: Table, weights: Column, prior: float) -> Column:
    return counts[weights.index] @ weights + logit(prior)


def leave_one_out(counts: Table, authors: Column, alpha: float) -> Column:
    scores = [
        counts.loc[paper] @ weights_of(counts.drop(paper), authors.drop(paper), alpha)
        for paper in counts.index
    ]
    return column(scores, counts.index)


def verdict(score: float, odds: float) -> str:
    if abs(score) < np.log(odds):
        return "too close to call"
    return "Madison" if score > 0 else "Hamilton"


def strongest(paper: Column, weights: Column, top: int, size: Any = abs) -> dict[str, float]:
    evidence = (paper * weights).to_dict()
    return dict(sorted(evidence.items(), key=lambda entry: -size(entry[1]))[:top])


def without_each(paper: Column, counts: Table, authors: Column, alpha: float) -> Column:
    scores = [
        paper.drop(word) @ weights_of(counts.drop(columns=word), authors, alpha) for word in counts
    ]
    return column(scores, counts.columns)


def votes(paper: Column, counts: Table, authors: Column, alpha: float) -> Column:
    return paper * weights_of(counts, authors, alpha)


TWO = papers({6: [1, 2, 5], 10: [6, 3, 0]}), labelled({6: "Hamilton", 10: "Madison"})
FIVE = (
    papers({6: [1, 2, 5], 10: [6, 3, 0], 11: [4, 1, 7], 14: [9, 8, 0], 15: [2, 5, 3]}),
    labelled({6: "Hamilton", 10: "Madison", 11: "Hamilton", 14: "Madison", 15: "Hamilton"}),
)
WITH_JAY = (
    papers({2: [3, 9, 1], 6: [1, 2, 5], 10: [6, 3, 0]}),
    labelled({2: "Jay", 6: "Hamilton", 10: "Madison"}),
)
WEIGHTS = labelled({"by": 0.5, "on": 0.25, "upon": -2.0})
PAPER = labelled({"by": 4, "on": 20, "upon": 3})
SHORT_PAPER = labelled({"by": 7, "on": 2, "upon": 1})


def draw_papers(case: RandomCase) -> Case:
    """Counts and authors."""
    numbers = sorted(case.shuffled(range(1, 86))[: case.m])
    authors = [("Hamilton", "Madison")[label] for label in case.labels()]
    counts = {number: case.whole(0, 30, len(WORDS)) for number in numbers}
    return papers(counts), labelled(dict(zip(numbers, authors, strict=True)))


def draw_rates(case: RandomCase) -> Case:
    counts, authors = draw_papers(case)
    return (
        counts,
        labelled({paper: case.whole(500, 4_000) for paper in authors.make().index}),
        authors,
    )


def by_word(values: list[Any]) -> Deferred:
    return labelled(dict(zip(WORDS, values, strict=True)))


def draw_evidence(case: RandomCase) -> Case:
    return by_word(case.whole(1, 30, 3)), by_word(case.real(3)), case.whole(1, 4)


EXERCISES = {
    "federalist_rates": Milestone(
        "rates",
        {
            "a row for each author": Exercise(
                rates,
                cases=[
                    (TWO[0], labelled({6: 500, 10: 2_000}), TWO[1]),
                    (FIVE[0], labelled({6: 500, 10: 2_000, 11: 3_000, 14: 800, 15: 900}), FIVE[1]),
                    (WITH_JAY[0], labelled({2: 1_000, 6: 500, 10: 2_000}), WITH_JAY[1]),
                ],
                draw=draw_rates,
                mistakes={
                    "that is the rate for each word. Multiply by 1,000.": (
                        lambda *case: rates(*case) / 1_000
                    ),
                    "each paper's rate counts equally. Pool an author's papers, and then divide.": (
                        lambda counts, lengths, authors: (
                            1_000 * counts.div(lengths, axis=0).groupby(authors).mean()
                        )
                    ),
                    "that divides by the counted words alone. Divide by the lengths.": (
                        lambda counts, lengths, authors: rates(counts, counts.sum(axis=1), authors)
                    ),
                    "that divides by everybody's words. Each author has a total of their own.": (
                        lambda counts, lengths, authors: (
                            1_000 * counts.groupby(authors).sum() / lengths.sum()
                        )
                    ),
                },
            )
        },
    ),
    "federalist_probabilities": Milestone(
        "word_probabilities",
        {
            "smoothed shares": Exercise(
                probabilities,
                cases=[(papers({10: [6, 3, 0]}), 1), (FIVE[0], 1), (FIVE[0], 0.1)],
                draw=lambda case: (draw_papers(case)[0], case.chance()),
                mistakes={
                    "nothing is smoothed.": lambda counts, alpha: probabilities(counts, 0),
                    "it always adds 1, whatever alpha is.": lambda c, alpha: probabilities(c, 1),
                    "the total leaves out what was added, so these add up to more than 1.": (
                        lambda counts, alpha: (counts.sum() + alpha) / counts.sum().sum()
                    ),
                    "the total grew by alpha once. It grows by alpha for every word.": (
                        lambda c, alpha: (c.sum() + alpha) / (c.sum().sum() + alpha)
                    ),
                    "alpha was added to every paper. Pool the papers, and then add it once.": (
                        lambda counts, alpha: probabilities(counts, alpha * len(counts))
                    ),
                    "that adds along each paper. A word's total runs down its column.": (
                        lambda counts, alpha: probabilities(counts.T, alpha)
                    ),
                },
            )
        },
    ),
    "federalist_weights": Milestone(
        "word_weights",
        {
            "a weight for each word": Exercise(
                weights_of,
                cases=[(*TWO, 1), (*FIVE, 0.5), (*WITH_JAY, 1)],
                draw=lambda case: (*draw_papers(case), case.chance()),
                mistakes={
                    f"{FLIPPED_SIGN} Madison is class 1.": lambda *case: -weights_of(*case),
                    "those are the ratios. A weight is the log of one.": (
                        lambda *case: np.exp(weights_of(*case))
                    ),
                    "two logs were divided. The log of a ratio is a difference.": (
                        lambda counts, authors, alpha: np.divide(
                            *map(np.log, bags(counts, authors, alpha))
                        )
                    ),
                    LOG_BASE: lambda *case: weights_of(*case) / np.log(10),
                    "it always smooths by 1, whatever alpha is.": (
                        lambda counts, authors, alpha: weights_of(counts, authors, 1)
                    ),
                    "every paper that is not Madison's was given to Hamilton.": (
                        lambda c, authors, a: weights_of(c, authors.replace("Jay", "Hamilton"), a)
                    ),
                },
                symptoms={UNSMOOTHED: not_finite},
            )
        },
    ),
    "federalist_log_odds": Milestone(
        "log_odds",
        {
            "with equal priors": Exercise(
                log_odds,
                cases=[(papers({49: [4, 2, 1]}), WEIGHTS, 0.5), (FIVE[0], WEIGHTS, 0.5)],
                mistakes={
                    "a word counts once, however often it occurs.": (
                        lambda counts, weights, prior: log_odds((counts > 0) * 1, weights, prior)
                    ),
                    "those are probabilities. The task asks for log-odds.": (
                        lambda *case: sigmoid(log_odds(*case))
                    ),
                    "the bias is the log of the prior odds, not of the prior.": (
                        lambda *case: log_odds(*case) + np.log(0.5)
                    ),
                    "the prior odds were added. The bias is their log.": (
                        lambda *case: log_odds(*case) + 1
                    ),
                    "the prior was added as a probability. The bias is its log-odds.": (
                        lambda *case: log_odds(*case) + 0.5
                    ),
                },
            ),
            "with another prior": Exercise(
                log_odds,
                cases=[(TWO[0], WEIGHTS, 0.2), (FIVE[0], WEIGHTS, 0.9)],
                draw=lambda case: (draw_papers(case)[0], by_word(case.real(3)), case.chance()),
                mistakes={
                    "a missing prior. Its log-odds are the bias.": (
                        lambda c, w, _: log_odds(c, w, 0.5)
                    ),
                    "the prior odds are upside down.": lambda c, w, p: log_odds(c, w, 1 - p),
                    "the bias was added for every word. Add it once for each paper.": (
                        lambda c, w, prior: log_odds(c, w, prior) + 2 * logit(prior)
                    ),
                },
            ),
            "with the weights in another order": Exercise(
                log_odds,
                cases=[(TWO[0], labelled({"upon": -2.0, "by": 0.5, "on": 0.25}), 0.5)],
                symptoms={
                    "words were matched by place. pandas matches them by name, unless they have "
                    "been turned into arrays.": constant(True)
                },
            ),
        },
    ),
    "federalist_leave_one_out": Milestone(
        "leave_one_out",
        {
            "each paper scored by the others": Exercise(
                leave_one_out,
                cases=[(*FIVE, 1), (*FIVE, 0.2)],
                draw=lambda case: (*draw_papers(case), case.chance()),
                mistakes={
                    "each paper is scored by weights that it helped to make. Leave it out.": (
                        lambda counts, authors, alpha: counts @ weights_of(counts, authors, alpha)
                    ),
                    "it always smooths by 1, whatever alpha is.": (
                        lambda counts, authors, alpha: leave_one_out(counts, authors, 1)
                    ),
                    "the scores have lost their paper numbers. Use the table's own index.": (
                        lambda *case: leave_one_out(*case).reset_index(drop=True)
                    ),
                },
            )
        },
    ),
    "federalist_verdict": Milestone(
        "verdict",
        {
            "three verdicts": Exercise(
                verdict,
                cases=[
                    (9.0, 5),
                    (-9.0, 5),
                    (0.5, 5),
                    (-0.5, 5),
                    (3.0, 5),
                    (-3.0, 5),
                    (3.0, 100),
                    (-4.0, 100),
                    (5.0, 100),
                ],
                draw=lambda case: (case.between(-9, 9), case.whole(2, 200)),
                mistakes={
                    "the score is in log-odds, and was compared with plain odds.": (
                        lambda score, odds: verdict(score, np.exp(odds))
                    ),
                    "the names are the wrong way round. Madison is class 1.": (
                        lambda score, odds: verdict(-score, odds)
                    ),
                    "Hamilton must clear the same bar, on the negative side.": (
                        lambda score, odds: "Hamilton" if score < 0 else verdict(score, odds)
                    ),
                    "everything short of Madison goes to Hamilton. His bar is below 0.": (
                        lambda score, odds: "Madison" if score >= np.log(odds) else "Hamilton"
                    ),
                    LOG_BASE: lambda score, odds: verdict(score * np.log(10), odds),
                    f"{LOG_BASE} This is base 2.": (
                        lambda score, odds: verdict(score * np.log(2), odds)
                    ),
                },
            )
        },
    ),
    "federalist_evidence": Milestone(
        "strongest_evidence",
        {
            "which words, and their evidence": Exercise(
                lambda paper, weights, top: strongest(paper, weights, top),
                cases=[(PAPER, WEIGHTS, 3), (PAPER, WEIGHTS, 1), (SHORT_PAPER, WEIGHTS, 2)],
                draw=draw_evidence,
                mistakes={
                    "only evidence for Madison is kept. Rank by size, whichever the sign.": (
                        partial(strongest, size=float)
                    ),
                    "those are the weakest words.": (
                        partial(strongest, size=lambda vote: -abs(vote))
                    ),
                    "the signs were lost. Rank by size, but return the evidence itself.": (
                        lambda paper, weights, top: strongest(paper, abs(weights), top)
                    ),
                    "those are the weights. Each must be multiplied by the word's count.": (
                        lambda paper, weights, top: strongest(paper * 0 + 1, weights, top)
                    ),
                },
            ),
            "the order of the words": Exercise(
                lambda paper, weights, top: ", ".join(strongest(paper, weights, top)),
                cases=[(PAPER, WEIGHTS, 3), (SHORT_PAPER, WEIGHTS, 3)],
                draw=draw_evidence,
                symptoms={"they must be in order of evidence, strongest first.": constant(True)},
                use=lambda answer, *case: ", ".join(answer(*case).keys()),
            ),
        },
    ),
    "federalist_without_each_word": Milestone(
        "without_each_word",
        {
            "a new model for each word": Exercise(
                without_each,
                cases=[(PAPER, *TWO, 1), (SHORT_PAPER, *FIVE, 0.5)],
                draw=lambda case: (
                    by_word(case.whole(1, 30, 3)),
                    *draw_papers(case),
                    case.chance(),
                ),
                mistakes={
                    "the old weights were kept. Without a word the totals change: count again.": (
                        lambda *case: votes(*case).sum() - votes(*case)
                    ),
                    "that is each word's own evidence. Return the score of all the others.": votes,
                    "it always smooths by 1, whatever alpha is.": (
                        lambda paper, counts, authors, _: without_each(paper, counts, authors, 1)
                    ),
                },
            )
        },
    ),
}
