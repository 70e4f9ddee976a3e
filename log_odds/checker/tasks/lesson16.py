"""Exercises of lesson 16."""

from log_odds.checker.random_case import Case, RandomCase
from log_odds.checker.task import Array, Exercise, by_hand


def odds(p: float) -> float:
    return p / (1 - p)


def share(people: Array, these: Array, among: Array) -> float:
    return people[these & among].sum() / people[among].sum()


def reaching(score: Array, among: Array, people: Array, target: float) -> list[int]:
    """The thresholds that flag at least `target` of those `among`, lowest first."""
    return [t for t in sorted(set(score)) if share(people, score >= t, among) >= target]


def group_fpr(score: Array, y: Array, people: Array, threshold: int) -> float:
    flagged = score >= threshold
    return people[flagged & (y == 0)].sum() / people[flagged].sum()


def draw_table(case: RandomCase) -> Case:
    """A row for each label at each score from 1 to m."""
    return [*range(1, case.m + 1)] * 2, [0] * case.m + [1] * case.m, case.whole(1, 60, 2 * case.m)


SMALL = [2, 2, 7, 7], [0, 1, 0, 1], [60, 20, 15, 45]
LARGER = [1, 3, 5, 8, 1, 3, 5, 8], [0, 0, 0, 0, 1, 1, 1, 1], [90, 50, 40, 20, 8, 12, 20, 40]
UNSORTED = [9, 4, 6, 4, 2, 6, 2], [1, 0, 1, 1, 0, 0, 1], [3, 11, 5, 7, 30, 2, 1]

EXERCISES = {
    "group_fpr": Exercise(
        lambda score, y, people, threshold: share(people, score >= threshold, y == 0),
        cases=[(*SMALL, 5), (*LARGER, 5), (*UNSORTED, 4)],
        draw=lambda case: (*draw_table(case), case.whole(2, case.m + 1)),
        starter=group_fpr,
        bug="it divides by the flagged, which gives 1 − precision.",
        mistakes={
            "that divides by everybody. Only people with y = 0 can be false positives.": (
                lambda score, y, people, t: people[(score >= t) & (y == 0)].sum() / people.sum()
            ),
            "that divides by the people with y = 1. False positives have y = 0.": (
                lambda score, y, people, t: people[(score >= t) & (y == 0)].sum() / (people @ y)
            ),
            "that counts rows. Each row stands for several people.": (
                lambda score, y, people, t: (score >= t)[y == 0].mean()
            ),
            "that divides by a number of rows. Add up their people.": (
                lambda score, y, people, t: people[(score >= t) & (y == 0)].sum() / sum(y == 0)
            ),
            "that divides by the true negatives alone. The false positives have y = 0 too.": (
                lambda score, y, people, t: odds(share(people, score >= t, y == 0))
            ),
            "a score equal to the threshold is flagged too.": (
                lambda score, y, people, t: share(people, score > t, y == 0)
            ),
            "that is the true positive rate.": (
                lambda score, y, people, t: share(people, score >= t, y == 1)
            ),
            "that is the specificity, 1 − FPR.": (
                lambda score, y, people, t: share(people, score < t, y == 0)
            ),
        },
    ),
    "calibrated_precision_by_hand": by_hand(
        (6 + 32) / 50,
        {
            "the two scores count equally there. More people have one than the other.": 0.7,
            "that is the lower of the flagged scores. Precision pools all who are flagged.": 0.6,
            "that is the higher of the flagged scores. Precision pools all who are flagged.": 0.8,
            "that is the base rate. Leave out the people who are not flagged.": 48 / 100,
            "that is the recall. Divide by the flagged, and not by the rearrested.": 38 / 48,
            "that divides by everybody. Divide by those who are flagged.": 38 / 100,
            "that is the share of the flagged who are not rearrested.": 12 / 50,
        },
    ),
    "implied_fpr": Exercise(
        lambda base_rate, precision, fnr: odds(base_rate) / odds(precision) * (1 - fnr),
        cases=[(0.4, 0.6, 0.25), (0.3, 0.6, 0.5), (0.1, 0.8, 0.4), (0.5, 0.7, 0.0)],
        draw=lambda case: (case.between(0.05, 0.5), case.between(0.55, 0.95), case.chance()),
        mistakes={
            "the FNR stands where the TPR belongs. TPR = 1 − FNR.": (
                lambda r, precision, fnr: odds(r) / odds(precision) * fnr
            ),
            "the base rate enters as odds, r / (1 − r).": (
                lambda r, precision, fnr: r / odds(precision) * (1 - fnr)
            ),
            "the precision enters as odds, precision / (1 − precision).": (
                lambda r, precision, fnr: odds(r) / precision * (1 - fnr)
            ),
            "those are probabilities. Turn both the base rate and the precision into odds.": (
                lambda r, precision, fnr: r / precision * (1 - fnr)
            ),
            "the precision's odds are upside down. Higher precision means fewer false positives.": (
                lambda r, precision, fnr: odds(r) * odds(precision) * (1 - fnr)
            ),
            "the two odds have changed places.": (
                lambda r, precision, fnr: odds(precision) / odds(r) * (1 - fnr)
            ),
            "that is FPR / TPR. Multiply by the TPR.": (
                lambda r, precision, fnr: odds(r) / odds(precision)
            ),
        },
    ),
    "opportunity_threshold": Exercise(
        lambda score, y, people, target: reaching(score, y == 1, people, target)[-1],
        cases=[
            (*SMALL, 0.6),
            (*LARGER, 0.55),
            (*LARGER, 0.75),
            (*UNSORTED, 0.9),
            (*UNSORTED, 0.15),
        ],
        draw=lambda case: (*draw_table(case), case.chance()),
        mistakes={
            "that is the lowest threshold that reaches the target. Take the highest.": (
                lambda score, y, people, target: reaching(score, y == 1, people, target)[0]
            ),
            "that counts rows. Each row stands for several people.": (
                lambda score, y, people, target: reaching(score, y == 1, people**0, target)[-1]
            ),
            "that is a share of everybody. The TPR looks only at people with y = 1.": (
                lambda score, y, people, target: reaching(score, y >= 0, people, target)[-1]
            ),
            "that uses the FPR. The TPR looks at people with y = 1.": (
                lambda score, y, people, target: reaching(score, y == 0, people, target)[-1]
            ),
            "a TPR equal to the target is enough.": (
                lambda score, y, people, target: reaching(score, y == 1, people, target + 1e-9)[-1]
            ),
            "a score equal to the threshold is flagged too.": (
                lambda score, y, people, target: max(
                    t for t in score if share(people, score > t, y == 1) >= target
                )
            ),
            "that is the TPR. Return the threshold that gives it.": (
                lambda score, y, people, target: share(
                    people, score >= reaching(score, y == 1, people, target)[-1], y == 1
                )
            ),
        },
    ),
}
