"""Exercises of lesson 17."""

import numpy as np

from log_odds.checker.random_case import Case, RandomCase
from log_odds.checker.task import Array, Exercise, by_hand


def padded_batch(case: RandomCase) -> Case:
    lengths = np.array([case.m, *case.whole(1, case.m, 2)])
    return case.real(3, case.m, case.n), (np.arange(case.m) < lengths[:, None]).astype(int).tolist()


def masked_sums(token_vectors: Array, mask: Array) -> Array:
    return np.einsum("tpn,tp->tn", token_vectors, mask)


def cosines(query: Array, vectors: Array) -> Array:
    return vectors @ query / np.linalg.norm(vectors, axis=1) / np.linalg.norm(query)


def margins(P: Array) -> Array:
    ranked = np.sort(P, axis=1)
    return ranked[:, -1] - ranked[:, -2]


EXERCISES = {
    "cosine_by_hand": by_hand(
        11 / 15,
        {
            "that is the dot product. Divide it by both norms.": 11,
            "that is divided by the first norm only.": 11 / 3,
            "that is divided by the second norm only.": 11 / 5,
            "a norm is the square root of the sum of squares.": 11 / 225,
            "the norms were added. Multiply them.": 11 / 8,
            "a norm comes from the squares of the entries, and not from their sum.": 11 / 35,
        },
    ),
    "mean_pool": Exercise(
        lambda token_vectors, mask: masked_sums(token_vectors, mask) / mask.sum(axis=1)[:, None],
        cases=[
            ([[[1.0, 2.0], [3.0, 6.0], [9.0, 9.0]]], [[1, 1, 0]]),
            ([[[1.0, 2.0], [5.0, 7.0]], [[4.0, 0.0], [2.0, 6.0]]], [[1, 0], [1, 1]]),
            (np.arange(24.0).reshape(2, 4, 3).tolist(), [[1, 1, 1, 1], [1, 1, 1, 0]]),
        ],
        draw=padded_batch,
        mistakes={
            "the padding is in the mean. Leave out the tokens whose mask is 0.": (
                lambda token_vectors, mask: token_vectors.mean(axis=1)
            ),
            "the padding is out of the sum, but is still counted. Divide by the real tokens.": (
                lambda token_vectors, mask: masked_sums(token_vectors, mask) / mask.shape[1]
            ),
            "the padding is out of the count, but is still in the sum.": (
                lambda token_vectors, mask: token_vectors.sum(axis=1) / mask.sum(axis=1)[:, None]
            ),
            "that divides by the tokens of the whole batch. Each text has its own number.": (
                lambda token_vectors, mask: masked_sums(token_vectors, mask) / mask.sum()
            ),
            "those are sums. Divide each by its text's number of real tokens.": masked_sums,
        },
    ),
    "most_similar": Exercise(
        lambda query, vectors, k: np.argsort(-cosines(query, vectors))[:k],
        cases=[
            ([1.0, 0.0], [[0.0, 1.0], [0.6, 0.8], [1.0, 0.0]], 2),
            ([1.0, 1.0], [[9.0, 0.0], [1.0, 0.5], [-1.0, -1.0], [5.0, 6.0]], 3),
            ([0.0, 2.0, 1.0], [[1.0, 1.0, 1.0], [0.0, 8.0, 4.0], [9.0, 9.0, 9.5]], 1),
        ],
        draw=lambda case: (case.real(case.n), case.real(case.m, case.n), case.whole(2, 5)),
        mistakes={
            "those are the least similar. argsort puts the smallest first.": (
                lambda query, vectors, k: np.argsort(cosines(query, vectors))[:k]
            ),
            "those are the right rows, but the most similar should come first.": (
                lambda query, vectors, k: np.argsort(cosines(query, vectors))[-k:]
            ),
            "a dot product favours long vectors. Divide by each row's own norm.": (
                lambda query, vectors, k: np.argsort(-vectors @ query)[:k]
            ),
            "those are the nearest by distance. The cosine looks only at direction.": (
                lambda query, vectors, k: np.argsort(np.linalg.norm(vectors - query, axis=1))[:k]
            ),
            "those are the similarities. Return the rows' positions.": (
                lambda query, vectors, k: np.sort(cosines(query, vectors))[::-1][:k]
            ),
        },
    ),
    "margins": Exercise(
        lambda P: margins(P),
        cases=[
            ([[0.5, 0.3, 0.2]],),
            ([[0.1, 0.2, 0.7], [0.45, 0.15, 0.4]],),
            ([[0.4, 0.05, 0.15, 0.4], [0.2, 0.35, 0.3, 0.15], [0.0, 0.0, 1.0, 0.0]],),
        ],
        draw=lambda case: (case.rng.dirichlet(np.ones(case.n + 1), case.m).tolist(),),
        mistakes={
            "that is the gap to the least likely class. Use the runner-up.": (
                lambda P: np.ptp(P, axis=1)
            ),
            "the columns are in the classes' order. Sort each row first.": (
                lambda P: P[:, 0] - P[:, 1]
            ),
            "those are the two least likely classes. np.sort puts the smallest first.": (
                lambda P: np.sort(P, axis=1)[:, 1] - np.sort(P, axis=1)[:, 0]
            ),
            "that is the first choice's probability. Take away the runner-up's.": (
                lambda P: P.max(axis=1)
            ),
        },
    ),
}
