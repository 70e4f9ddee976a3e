"""Milestones of project 3: the next letter. Only `train`'s check has to import Keras."""

from functools import partial
from typing import Any

import numpy as np

from helpers.frameworks import load_keras
from log_odds.checker.keras_models import built, outputs_of
from log_odds.checker.maths import log_softmax, softmax
from log_odds.checker.task import (
    FLIPPED_SIGN,
    SUM_FOR_MEAN,
    Array,
    Deferred,
    Exercise,
    Function,
    Milestone,
    Unusable,
    constant,
    not_finite,
)

SYMBOLS = ".abcdefghijklmnopqrstuvwxyz"
DRAWS = 2_000
NATS = "that is in natural logs. Bits are logs to base 2, so divide by log 2."
NOT_SCORES = "these are probabilities. The last layer must return scores, with no activation."


def examples(words: Any, context: int, end: str = ".") -> tuple[Array, Array]:
    codes = [[SYMBOLS.index(symbol) for symbol in "." * context + word + end] for word in words]
    rows = np.array([c[at : at + context + 1] for c in codes for at in range(len(c) - context)])
    return rows[:, :-1], rows[:, -1]


def with_one_window_a_word(words: Any, context: int) -> tuple[Array, Array]:
    rows = []
    for word in words:
        X, y = examples([word], context)
        rows += [[*X[-1, 1:], y[-1]]] * len(y)
    return np.array(rows), examples(words, context)[1]


def pair_counts(X: Array, y: Array, size: int) -> Array:
    return np.bincount(X[:, -1] * size + y, minlength=size**2).reshape(size, size)


def log_shares(counts: Array, axis: int | None = 1) -> Array:
    return np.log(counts / counts.sum(axis=axis, keepdims=True))


def pair_table(X: Array, y: Array, size: int, alpha: float) -> Array:
    return log_shares(pair_counts(X, y, size) + alpha)


def of_truth(Z: Array, y: Array) -> Array:
    return Z[np.arange(len(y)), y]


def bits(Z: Array, y: Array) -> float:
    return -of_truth(log_softmax(Z), y).mean() / np.log(2)


def stand_in(scores: Function, shown_as: str) -> Deferred:
    """A model that is as fussy about its input as the notebook's are."""

    def model(X: Any) -> Array:
        if not isinstance(X, np.ndarray) or X.dtype.kind not in "iu" or X.ndim != 2:
            raise Unusable(
                "a model must be given a NumPy array of whole numbers, with a row for each "
                "context. Lists, flat arrays and floats will not do, and np.zeros makes floats."
            )
        return scores(X)

    return Deferred(constant(model), shown_as)


def speller(word: str, context: int) -> Deferred:
    def model(X: Array) -> Array:
        following = dict(zip(map(tuple, seen), wanted, strict=True))
        Z = np.zeros((len(X), len(SYMBOLS)))
        # A context that is not in the word gets a z, to show where the answer went astray.
        Z[np.arange(len(X)), [following.get(tuple(row), 26) for row in X]] = 200
        return Z

    seen, wanted = examples([word], context)
    return stand_in(model, f"a model that can only spell {word!r}")


def likeliest_word(model: Function, context: int, temperature: float, rng: Any) -> str:
    codes = [0] * context
    while code := int(model(np.array([codes[-context:]])).argmax()):
        codes.append(code)
    return "".join(SYMBOLS[code] for code in codes[context:])


def three_to_one(X: Array) -> Array:
    Z = np.full((len(X), len(SYMBOLS)), -200.0)
    Z[:, :3] = np.where(X[:, -1:] == 0, [-200, np.log(3), 0], [0, -200, -200])
    return Z


def share_of_a(
    invent: Function, model: Function, context: int, temperature: float, rng: Any
) -> Any:
    return np.mean([invent(model, context, temperature, rng) == "a" for _ in range(DRAWS)])


def repeats(invent: Function, model: Function, context: int, temperature: float) -> str:
    generators = [np.random.default_rng(0) for _ in range(2)]
    first, second = (
        [invent(model, context, temperature, g) for _ in range(40)] for g in generators
    )
    return "the same words" if first == second else "different words"


def wobbly(*shape: int) -> Array:
    """Weights with no pattern that could hide a mistake."""
    return np.sin(np.arange(1, np.prod(shape) + 1) ** 2).reshape(shape).round(2)


def small_model() -> Any:
    _, keras = load_keras()
    model = keras.Sequential([keras.Input(shape=(3,)), keras.layers.Dense(3, use_bias=False)])
    model.set_weights([wobbly(3, 3)])
    return model


def training_losses(model: Any, X: Array, y: Array, epochs: int, rate: float) -> list[float]:
    """Exact when the rate is 0, or for two epochs: Adam's first step has the size of its rate."""
    W = wobbly(3, 3)
    moved = W - rate * np.sign(X.T @ (softmax(X @ W) - np.eye(3)[y]))
    return [bits(X @ W, y)] + [bits(X @ moved, y)] * (epochs - 1)


def updates(train: Function, model: Any, rows: int) -> int:
    train(model, np.eye(3)[np.arange(rows) % 3], np.arange(rows) % 2, 1, 0.01)
    return int(model.optimizer.iterations)


def network_weights(size: int, context: int, width: int, hidden: int) -> list[Array]:
    shapes = [(size, width), (context * width, hidden), (hidden,), (hidden, size), (size,)]
    return [wobbly(*shape) for shape in shapes]


def some_contexts(size: int, context: int) -> Array:
    return np.arange(2 * context).reshape(2, context) ** 2 % size


def network(size: int, context: int, width: int, hidden: int, bend: Function = np.tanh) -> Array:
    table, W1, b1, W2, b2 = network_weights(size, context, width, hidden)
    return bend(table[some_contexts(size, context)].reshape(2, -1) @ W1 + b1) @ W2 + b2


def fond_of(letter: str, strength: float) -> Deferred:
    def model(X: Array) -> Array:
        Z = np.zeros((len(X), len(SYMBOLS)))
        Z[:, SYMBOLS.index(letter)] = strength + np.sum(X, axis=1) / 4
        return Z

    return stand_in(model, f"a model that favours {letter!r}")


def evidence(word: str, first: Function, second: Function, context: int) -> Array:
    X, y = examples([word], context)
    return of_truth(log_softmax(first(X)) - log_softmax(second(X)), y)


def raw_gaps(word: str, first: Function, second: Function, context: int) -> Array:
    X, y = examples([word], context)
    return of_truth(first(X) - second(X), y)


RNG = Deferred(lambda: np.random.default_rng(0), "np.random.default_rng(0)")
COIN = stand_in(three_to_one, "a model that says 'a' three times as often as 'b'")
ENDLESS = stand_in(lambda X: 200 * np.eye(27)[[1] * len(X)], "a model that always says 'a'")
PAIRS = [[0], [1], [1], [0], [1], [2]], [1, 1, 0, 1, 2, 0]
ONE_HOT = np.eye(3)[[0, 1, 1, 2]].tolist(), [1, 2, 2, 0]
SMALL_MODEL = Deferred(small_model, "one Dense layer of three units")
SIZES = [(3, 1, 2, 2), (5, 3, 2, 4)]

EXERCISES = {
    "next_letter_examples": Milestone(
        "examples",
        {
            "contexts and labels": Exercise(
                lambda words, context: examples(words, context),
                cases=[
                    (Deferred(words.split), context)
                    for words, context in [("ab", 1), ("cab", 2), ("be a", 2), ("zoo quiz", 3)]
                ],
                draw=lambda case: (Deferred([case.word(), case.word()].copy), case.whole(1, 5)),
                mistakes={
                    "the end of the word is an example too: its label is the full stop.": (
                        lambda words, context: examples(words, context, end="")
                    ),
                    "each context is backwards. The latest letter goes last.": (
                        lambda *case: (examples(*case)[0][:, ::-1], examples(*case)[1])
                    ),
                    "one word's letters run on into the next. Start each with full stops.": (
                        lambda words, context: examples([".".join(words)], context)
                    ),
                    "every row of a word is one list, changed after it was recorded. Copy it.": (
                        with_one_window_a_word
                    ),
                    "the context already holds the label. Record the example before moving on.": (
                        lambda *case: (np.column_stack(examples(*case))[:, 1:], examples(*case)[1])
                    ),
                },
                parts=("X", "y"),
            ),
            "what X and y are made of": Exercise(
                lambda words, context: "arrays of whole numbers",
                cases=[(Deferred(lambda: ["ab"]), 1)],
                symptoms={
                    "they will be used as positions, so make them integer arrays.": constant(True)
                },
                use=lambda answer, *case: (
                    "arrays of whole numbers"
                    if all(
                        isinstance(a, np.ndarray) and a.dtype.kind in "iu" for a in answer(*case)
                    )
                    else "lists, or arrays of floats"
                ),
            ),
        },
    ),
    "next_letter_pairs": Milestone(
        "pair_table",
        {
            "one letter of context": Exercise(
                pair_table,
                cases=[([[0], [0], [1]], [1, 1, 0], 2, 1), (*PAIRS, 3, 1), (*PAIRS, 4, 0.5)],
                mistakes={
                    "those are the probabilities. Return their logs.": (
                        lambda *case: np.exp(pair_table(*case))
                    ),
                    "each column adds up to 1. It is each row that should.": (
                        lambda X, y, size, alpha: log_shares(pair_counts(X, y, size) + alpha, 0)
                    ),
                    "the whole table adds up to 1. Each row should.": (
                        lambda X, y, size, alpha: log_shares(pair_counts(X, y, size) + alpha, None)
                    ),
                    "the row is the letter before, and the column the letter after.": (
                        lambda X, y, size, alpha: log_shares(pair_counts(X, y, size).T + alpha)
                    ),
                    "a repeated pair counts once, as with table[rows, columns] += 1. Use a loop.": (
                        lambda X, y, size, alpha: log_shares((pair_counts(X, y, size) > 0) + alpha)
                    ),
                    "the row totals were broadcast across. Keep them as a column: keepdims=True.": (
                        lambda X, y, size, alpha: np.log(
                            (counts := pair_counts(X, y, size) + alpha) / counts.sum(axis=1)
                        )
                    ),
                    "the totals leave out what was added, so a row adds up to more than 1.": (
                        lambda X, y, size, alpha: np.log(
                            ((counts := pair_counts(X, y, size)) + alpha) / counts.sum(1)[:, None]
                        )
                    ),
                },
                symptoms={"a count of zero was not smoothed.": not_finite},
            ),
            "a longer context": Exercise(
                pair_table,
                cases=[([[0, 0], [0, 1], [1, 2]], [1, 2, 0], 3, 1)],
                draw=lambda case: (
                    case.whole(0, case.n, case.m, 2),
                    case.whole(0, case.n, case.m),
                    case.n,
                    case.chance(),
                ),
                symptoms={"the letter before is in the last column of X.": constant(True)},
            ),
        },
    ),
    "next_letter_bits": Milestone(
        "bits",
        {
            "ordinary scores": Exercise(
                bits,
                cases=[
                    ([[0.0, 0.0, 0.0, 0.0]], [2]),
                    ([[0.0, 1.0, 3.0], [2.0, -1.0, 0.5]], [2, 0]),
                    ([[0.0, 1.0], [2.0, -1.0], [4.0, 3.0]], [1, 1, 0]),
                ],
                draw=lambda case: (case.real(case.m, case.n), case.whole(0, case.n, case.m)),
                mistakes={
                    NATS: lambda Z, y: bits(Z, y) * np.log(2),
                    "that multiplies by log 2. Divide by it.": (
                        lambda Z, y: bits(Z, y) * np.log(2) ** 2
                    ),
                    f"{FLIPPED_SIGN} A loss is never negative.": lambda Z, y: -bits(Z, y),
                    SUM_FOR_MEAN: lambda Z, y: bits(Z, y) * len(y),
                    "the scores were taken for log-probabilities. They need the log-sum-exp.": (
                        lambda Z, y: -of_truth(Z, y).mean() / np.log(2)
                    ),
                    "the whole table was summed over. Each row needs its own total.": (
                        lambda Z, y: -of_truth(log_softmax(Z, None), y).mean() / np.log(2)
                    ),
                    "Z[:, y] picks whole columns, so every row meets every label.": (
                        lambda Z, y: -log_softmax(Z)[:, y].mean() / np.log(2)
                    ),
                },
            ),
            "extreme scores": Exercise(
                bits,
                cases=[([[900.0, 0.0]], [0]), ([[900.0, 0.0], [-900.0, -1_700.0]], [0, 1])],
                symptoms={
                    "an exp overflows or underflows. Lower each row by its own largest score, and "
                    "stay in logs.": constant(True)
                },
            ),
        },
    ),
    "next_letter_temperature": Milestone(
        "tempered",
        {
            "ordinary scores": Exercise(
                lambda z, temperature: softmax(z / temperature),
                cases=[([0.0, 1.0], 1.0), ([0.0, 1.0], 0.5), ([2.0, -1.0, 0.5], 3.0)],
                draw=lambda case: (case.real(case.m), case.between(0.2, 3)),
                mistakes={
                    "the scores were multiplied by the temperature. Divide them.": (
                        lambda z, temperature: softmax(z * temperature)
                    ),
                    "the temperature acts after the exponential. It must divide the scores.": (
                        lambda z, temperature: softmax(z) / temperature
                    ),
                    "the temperature has no effect. Divide the scores, before the exponential.": (
                        lambda z, temperature: softmax(z)
                    ),
                },
            ),
            "extreme scores": Exercise(
                lambda z, temperature: softmax(z / temperature),
                cases=[([9.0, 8.99], 0.01), ([-9.0, -8.99], 0.01)],
                symptoms={
                    "exp overflows or underflows. Subtract the largest score first.": not_finite
                },
            ),
        },
    ),
    "next_letter_invent": Milestone(
        "invent",
        {
            "spelling one word": Exercise(
                likeliest_word,
                cases=[(speller("cab", 1), 1, 1.0, RNG), (speller("aabba", 2), 2, 1.0, RNG)],
                draw=lambda case: (speller(case.word(), case.n), case.n, 1.0, RNG),
                symptoms={
                    "the full stops are not part of the word.": lambda got, word: "." in got,
                    "the context never moves on.": (
                        lambda got, word: got == word[0] * len(got) != ""
                    ),
                    "the context is wrong: drop its first symbol, and put the new one last.": (
                        lambda got, word: "zz" in got
                    ),
                },
            ),
            "a word that will not end": Exercise(
                lambda model, context, temperature, rng: "a" * 20,
                cases=[(ENDLESS, 1, 1.0, RNG)],
                symptoms={"it must stop at exactly 20 letters.": constant(True)},
            ),
            f"the share of {DRAWS:,} words that are 'a'": Exercise(
                lambda model, context, temperature, rng: softmax(np.log([3, 1]) / temperature)[0],
                cases=[(COIN, 1, 1.0, RNG), (COIN, 1, 0.5, RNG)],
                mistakes={
                    "every word is the same: by argmax, or by a new generator in each call.": (
                        constant(1)
                    ),
                    "the temperature is ignored.": constant(0.75),
                },
                tolerance=0.05,
                use=share_of_a,
            ),
            "two runs from the same seed": Exercise(
                lambda model, context, temperature: "the same words",
                cases=[(COIN, 1, 1.0)],
                symptoms={"the draws do not come from rng. Use rng.choice.": constant(True)},
                use=repeats,
            ),
        },
    ),
    "next_letter_one_layer": Milestone(
        "one_layer",
        {
            "its scores for each one-hot row, once given known weights": Exercise(
                lambda size: wobbly(size, size) + wobbly(size),
                cases=[(3,), (4,)],
                draw=lambda case: (case.m + 1,),
                mistakes={NOT_SCORES: lambda size: softmax(wobbly(size, size) + wobbly(size))},
                symptoms={"the layer must return scores, with no activation.": constant(True)},
                tolerance=1e-4,
                use=lambda answer, size: outputs_of(
                    answer(size), np.eye(size), [wobbly(size, size), wobbly(size)]
                ),
            )
        },
        from_scratch=False,
    ),
    "next_letter_train": Milestone(
        "train",
        {
            "the losses, when a rate of 0 holds the model still": Exercise(
                training_losses,
                cases=[(SMALL_MODEL, *ONE_HOT, 3, 0.0)],
                draw=lambda case: (
                    SMALL_MODEL,
                    case.real(case.m, 3),
                    case.whole(0, 3, case.m),
                    case.whole(1, 4),
                    0.0,
                ),
                mistakes={
                    NATS: lambda *case: np.multiply(training_losses(*case), np.log(2)),
                    "that is the last loss alone. Return one for each epoch.": (
                        lambda *case: training_losses(*case)[-1]
                    ),
                    "it trains for one epoch, whatever epochs is.": (
                        lambda *case: training_losses(*case)[:1]
                    ),
                },
                symptoms={
                    "the weights moved, so the optimiser was not given the rate.": (
                        lambda got, expected: np.ptp(got) > 1e-5
                    ),
                    "the loss takes the scores for probabilities. It needs from_logits=True.": (
                        constant(True)
                    ),
                },
                tolerance=1e-4,
            ),
            "the losses, as it learns": Exercise(
                training_losses,
                cases=[(SMALL_MODEL, *ONE_HOT, 2, 0.3)],
                symptoms={"the optimiser is not Adam at the given rate.": constant(True)},
                tolerance=1e-3,
            ),
            "the number of updates in one epoch": Exercise(
                lambda model, examples: examples // 512,
                cases=[(SMALL_MODEL, 5_120)],
                symptoms={"the batches are not of 512 examples.": constant(True)},
                use=updates,
            ),
        },
        from_scratch=False,
    ),
    "next_letter_network": Milestone(
        "network",
        {
            "the shapes of its weights": Exercise(
                lambda size, context, width, hidden: str(
                    [part.shape for part in network_weights(size, context, width, hidden)]
                ),
                cases=SIZES,
                symptoms={
                    "it needs three layers with weights: the embedding, and two Dense ones.": (
                        lambda got, expected: got.count("(") != expected.count("(")
                    ),
                    "the hidden layer sees one letter at a time. Flatten the embeddings first.": (
                        lambda got, expected: got.startswith("[(5, 2), (2, 4)")
                    ),
                    "a layer has the wrong size. The first shape that differs shows which.": (
                        constant(True)
                    ),
                },
                use=lambda answer, *sizes: str(
                    [part.shape for part in built(answer(*sizes)).get_weights()]
                ),
            ),
            "its scores, once given known weights": Exercise(
                lambda size, context, width, hidden: network(size, context, width, hidden),
                cases=SIZES,
                draw=lambda case: (case.m, *case.whole(2, 6, 3)),
                mistakes={
                    NOT_SCORES: lambda *sizes: softmax(network(*sizes)),
                    "the hidden layer has no activation, so the whole is still linear.": (
                        partial(network, bend=np.positive)
                    ),
                },
                symptoms={
                    "the hidden layer needs tanh, and the last no activation.": constant(True)
                },
                tolerance=1e-4,
                use=lambda answer, *sizes: outputs_of(
                    answer(*sizes), some_contexts(*sizes[:2]), network_weights(*sizes)
                ),
            ),
        },
        from_scratch=False,
    ),
    "next_letter_evidence": Milestone(
        "letter_evidence",
        {
            "a log ratio for each symbol": Exercise(
                evidence,
                cases=[
                    (word, fond_of("a", 1), fond_of("b", 2), context)
                    for word, context in [("a", 1), ("cab", 1), ("abba", 3)]
                ],
                draw=lambda case: (
                    word := case.word(),
                    fond_of(word[0], case.real()),
                    fond_of(word[-1], case.real()),
                    case.whole(1, 4),
                ),
                mistakes={
                    f"{FLIPPED_SIGN} The first model is class 1.": lambda *case: -evidence(*case),
                    "that is in bits. Log-odds use natural logs.": (
                        lambda *case: evidence(*case) / np.log(2)
                    ),
                    "that is the total. Return each symbol's part of it.": (
                        lambda *case: evidence(*case).sum()
                    ),
                    "the word's end is evidence too.": lambda *case: evidence(*case)[:-1],
                    "each letter was taken for a word. examples needs a list of words.": (
                        lambda word, *rest: np.concatenate([evidence(x, *rest) for x in word])
                    ),
                    "those are the ratios. Return their logs.": lambda *c: np.exp(evidence(*c)),
                    "raw scores were compared. Turn each model's into log-probabilities first.": (
                        raw_gaps
                    ),
                },
            ),
        },
    ),
}
