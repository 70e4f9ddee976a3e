"""The projects with milestones: their form, their results, and their checks on real slips."""

import re
import sys

import pytest

from helpers.exercises import check
from log_odds.checker.tasks import TASKS
from log_odds.classroom.course.catalogue import solution_to
from log_odds.classroom.course.cells import checks_in
from log_odds.classroom.course.statements import statements_in
from tests.global_names import global_names
from tests.notebook_text import (
    GUIDED_PROJECTS,
    LESSONS,
    PROJECTS,
    ROOT,
    cells,
    each,
    is_waiting,
    printed,
    prose,
)
from tests.notebooks.test_names import in_order
from tests.solved_projects import definitions
from tools.benchmarks.verdicts import run_as_cell

SOURCES = {name: definitions(path) for path in GUIDED_PROJECTS for name in definitions(path)}


def solution(name, old="", new=""):
    """The solution to a milestone, on top of those before it, with `old` replaced by `new`."""
    names = list(SOURCES[name])
    source = "\n\n".join(SOURCES[name][each] for each in names[: names.index(name) + 1])
    assert not old or source.count(old) == 1
    return run_as_cell(f"{source.replace(old, new)}\nanswer = {TASKS[name].called}")


@each(GUIDED_PROJECTS)
def test_a_project_has_milestones_with_a_small_case_and_three_hints(path):
    tasks = [cell.source for cell in cells(path, "markdown") if "### Milestone" in cell.source]
    assert 6 <= len(tasks) == len(definitions(path)) <= 10
    for number, (task, name) in enumerate(zip(tasks, definitions(path), strict=True), start=1):
        assert task.startswith(f"### Milestone {number}:")
        assert f"Write `{TASKS[name].called}" in task
        assert "**By hand.**" in task
        assert task.count("<summary>Hint") == 3
    assert list(definitions(path)) == [name for name in TASKS if name in definitions(path)]


@each(GUIDED_PROJECTS)
def test_a_cell_waits_for_every_milestone_that_it_calls(path):
    called = {TASKS[name].called: n for n, name in enumerate(definitions(path), start=1)}
    for cell in cells(path, "code"):
        needed = [name for name in called if re.search(rf"(?<![\w.]){name}\(", cell.source)]
        if needed and not checks_in(cell.source):
            assert is_waiting(cell), cell.source
            assert all(f"milestone {called[name]} ({name})" in printed(cell) for name in needed)


@each(GUIDED_PROJECTS)
def test_a_cell_waits_for_the_milestones_behind_the_names_that_it_takes(path):
    behind = {}
    for cell in cells(path, "code"):
        awaited = set(re.findall(r"milestone (\d+)", printed(cell)))
        bound, needed = global_names("\n".join(in_order(statements_in(cell.source))))
        for name in needed & set(behind):
            assert behind[name] <= awaited, (name, cell.source)
        if is_waiting(cell):
            unguarded, _ = global_names(cell.source.partition("if ready(")[0])
            behind |= dict.fromkeys(bound - unguarded, awaited)
    assert behind


@each(GUIDED_PROJECTS)
def test_the_solution_runs_the_projects_own_cells(path):
    in_solution = {cell.source for cell in cells(solution_to(path), "code")}
    assert {cell.source for cell in cells(path, "code") if is_waiting(cell)} <= in_solution
    assert not any(map(is_waiting, cells(solution_to(path), "code")))


@pytest.mark.parametrize(("path", "lesson"), list(zip(PROJECTS, [4, 6, 10, 12], strict=True)))
def test_a_project_is_pointed_to(path, lesson):
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    for text in [readme, prose(LESSONS[0]), prose(LESSONS[lesson])]:
        assert f"projects/{path.name})" in text


def test_the_solutions_reach_the_published_results():
    first, second = (
        "\n".join(map(printed, cells(solution_to(p), "code"))) for p in GUIDED_PROJECTS[:2]
    )
    assert "w = -0.2322, b = 15.0429" in first
    assert "every probability agrees to within 0.001: True" in first
    assert "65 of 65 right" in second
    scores = [float(score) for score in re.findall(r"No\. \d\d: +([-+][\d.]+) ", second)[:12]]
    assert scores == [11.5, 13.7, 38.7, 26.5, 31.7, 26.8, -0.2, 22.6, 40.5, 23.6, 30.4, 33.7]


SLIPS = [
    ("logistic_probabilities", "np.exp(-np.logaddexp(0, -z))", "1 / (1 + np.exp(-z))", "overflow"),
    ("logistic_probabilities", "(0, -z)", "(0, -z.clip(-30, 30))", "Step 2 of 2.*clipped"),
    ("logistic_loss", "**2) / 2", "**2)", "Step 2 of 3.*lost its half"),
    ("logistic_gradient", " + weight_decay * w,", ",", "Step 2 of 2.*penalty's slope is missing"),
    ("logistic_nudge", "np.array(rises) / (2 * h)", "np.array(rises) / h", "two steps"),
    ("logistic_descend", "np.abs(np.append(slope_w, slope_b))", "np.abs(slope_w)", "b is not"),
    ("logistic_descend", "warnings.warn(", "dict(message=", "Step 3 of 3.*no warning"),
    ("logistic_descend", "(X, w, b) - y", "(X, w, b) + y", "It uses gradient.*milestone 3"),
    ("logistic_standardise", "X.std(axis=0), 1)", "X.std(axis=0), 0)", "a std of 0"),
    ("logistic_class", "raw_units(w, b, mean, std)\n  ", "w, b\n  ", "Step 1 of 7.*raw units"),
    ("logistic_class", "return self\n", "pass\n", "Step 4 of 7.*return self"),
    ("logistic_class", "[:, 1] > 0.5", "[:, 0] > 0.5", "Step 6 of 7.*wrong way round"),
    ("logistic_class", "[0, 1]).all()", "[0, 1]).any()", "Step 7 of 7"),
    (
        "logistic_descend",
        "np.abs(np.append(slope_w, slope_b))",
        "np.r_[slope_w, slope_b]",
        "too soon",
    ),
    (
        "logistic_nudge",
        "f(w + move, b) - f(w - move, b)",
        "f((w + move).astype(w.dtype), b) - f(w - move, b)",
        "whole numbers",
    ),
    ("logistic_standardise", "X.max(axis=0) > X.min(axis=0)", "X.std(axis=0) > 0", "tiny std"),
    ("logistic_class", "y, self.weight_decay", "y, weight_decay", "is self.weight_decay"),
    (
        "logistic_class",
        "self.weight_decay = weight_decay",
        "weight_decay = weight_decay",
        "self.weight_decay was never set",
    ),
    ("logistic_class", "self.w, self.b = ", "w, b = ", "self.w was never set"),
    ("logistic_class", "(X, self.w, self.b)", "(X, w, b)", "is self.w"),
    ("logistic_class", "self.predict_proba(X)", "predict_proba(X)", "is self.predict_proba"),
    ("logistic_class", "self.predict_proba(X)", "self.predict_proba(self, X)", "is left out"),
    ("logistic_class", "descend(Z,", "descend(X,", "given the raw features"),
    ("logistic_class", "10_000", "1_000", "stops short"),
    ("logistic_class", "np.isin(y, [0, 1])", "((y >= 0) & (y <= 1))", "0.5"),
    ("federalist_rates", "1_000 * used.div(written, axis=0)", "1_000 * used / written", "use .div"),
    ("federalist_rates", "axis=0)", "axis=0).loc[['Hamilton', 'Madison']]", "'Jay' is missing"),
    (
        "federalist_weights",
        "madison / hamilton)",
        "madison) / np.log(hamilton)",
        "logs were divided",
    ),
    ("federalist_log_odds", "np.log(prior", "(prior", "their log"),
    ("federalist_leave_one_out", "pd.Series(scores)", "scores", "Expected a pandas Series"),
    (
        "federalist_leave_one_out",
        "    return pd.Series",
        "        return pd.Series",
        "inside the loop",
    ),
    ("federalist_leave_one_out", "counts.loc[paper] @", "counts @", "several numbers"),
    ("federalist_without_each_word", "paper.drop(word)", "paper", "different labels"),
    ("federalist_without_each_word", "columns=word", "word", "columns="),
    (
        "next_letter_examples",
        "window = window[1:] + [y[-1]]",
        "window.pop(0); window.append(y[-1])",
        "Copy it",
    ),
    ("next_letter_bits", "bits(Z, y)", "bits(y, Z)", "another order"),
    (
        "next_letter_temperature",
        "z / temperature",
        "np.divide(z, temperature, out=z)",
        "changed an",
    ),
    ("next_letter_invent", "np.array([window])", "[window]", "array of whole numbers"),
    ("next_letter_invent", "np.array([window])", "np.array([window], float)", "array of whole"),
    ("next_letter_invent", "([window]))[0]", "([window]))", "in invent.*one row"),
    ("next_letter_one_layer", "Dense(size)", 'Dense(size, kernel_regularizer="l2")', "penalty"),
    ("next_letter_one_layer", "(size,)", "size", "needs a comma"),
    ("next_letter_train", "batch_size=512, ", "", "not of 512"),
    ("next_letter_train", "SparseCat", "Cat", "sparse one"),
    ("next_letter_evidence", "examples([word]", "examples(word", "taken for a word"),
    ("federalist_rates", "1_000 * ", "", "Multiply by 1,000"),
    ("federalist_probabilities", "padded.sum()", "counts.sum().sum()", "leaves out what was"),
    ("federalist_weights", '== "Hamilton"', '!= "Madison"', "given to Hamilton"),
    ("federalist_log_odds", "counts @ weights", "counts @ weights.to_numpy()", "by place"),
    (
        "federalist_leave_one_out",
        "counts.drop(paper), authors.drop(paper)",
        "counts, authors",
        "helped",
    ),
    ("federalist_verdict", "np.log(odds)", "odds", "plain odds"),
    ("federalist_verdict", "np.log(odds)", "np.log2(odds)", "base 2"),
    ("next_letter_bits", "Z.max(axis=-1, keepdims=True)", "Z.max(axis=-1)", "keepdims=True"),
    ("logistic_probabilities", "np.exp(-np.logaddexp(0, -z))", "1 / 1 + np.exp(-z)", "brackets"),
    (
        "federalist_leave_one_out",
        "counts.loc[paper] @",
        "counts.loc[len(scores)] @",
        r"\.iloc\[i\]",
    ),
    ("federalist_verdict", "too close", "Too close", "capitals"),
    ("federalist_evidence", "evidence.abs()", "evidence", "only evidence for Madison"),
    ("federalist_evidence", "[strongest]", "[strongest[::-1]]", "strongest first"),
    ("next_letter_examples", 'word + "."', "word", "end of the word"),
    ("next_letter_pairs", ", keepdims=True", "", "keepdims"),
    ("next_letter_pairs", "X[:, -1]", "X[:, 0]", "last column"),
    ("next_letter_bits", " / np.log(2)", "", "natural logs"),
    ("next_letter_temperature", "z / temperature", "z * temperature", "multiplied"),
    ("next_letter_invent", "rng.choice", "np.random.choice", "do not come from rng"),
    ("next_letter_invent", "< 20", "<= 20", "exactly 20"),
    ("next_letter_one_layer", "Dense(size)", 'Dense(size, "softmax")', "probabilities"),
    ("next_letter_train", "from_logits=True", "", "from_logits"),
    ("next_letter_network", ', activation="tanh"', "", "still linear"),
    ("next_letter_network", "keras.layers.Flatten(),", "", "Flatten"),
    (
        "next_letter_evidence",
        "log_probabilities(first(X)) - log_probabilities(second(X))",
        "first(X) - second(X)",
        "raw scores",
    ),
]


@pytest.mark.parametrize(("name", "old", "new", "said"), SLIPS)
def test_a_slip_in_a_solution_is_found_and_named(name, old, new, said):
    message = check(name, solution(name, old, new)).message
    assert message.startswith("Wrong.")
    assert re.search(said, message, re.DOTALL), message


HIDING = """weights = word_weights(counts.drop(paper), authors.drop(paper), alpha)
        scores[paper] = counts.loc[paper] @ weights"""
SHRINKING = """row = counts.loc[paper]
        counts, authors = counts.drop(paper), authors.drop(paper)
        scores[paper] = row @ word_weights(counts, authors, alpha)"""


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("federalist_leave_one_out", HIDING, SHRINKING),
        ("federalist_log_odds", "np.log(prior", "np.log2(prior"),
    ],
    ids=["drop inside a loop", "log2 in one term"],
)
def test_a_slip_that_nothing_shows_gets_no_cause(name, old, new):
    message = check(name, solution(name, old, new)).message
    assert "came back" in message and "Likely cause" not in message, message


@pytest.mark.parametrize("name", SOURCES)
def test_a_solution_passes_without_the_notebooks_variables(name):
    result = check(name, solution(name))
    assert result.passed, result.message


@pytest.mark.parametrize("milestone", ["loss", "gradient", "descend", "class"])
def test_an_answer_may_have_its_own_name_for_the_weight_decay(milestone):
    name = f"logistic_{milestone}"
    source = "\n\n".join(SOURCES[name].values())
    assert "weight_decay" in source
    renamed = source.replace("weight_decay", "pull")
    result = check(name, run_as_cell(f"{renamed}\nanswer = {TASKS[name].called}"))
    assert result.passed, result.message


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("logistic_probabilities", "answer = lambda X, w, b: sigmoid(X @ w + b)"),
        (
            "logistic_probabilities",
            "from scipy.special import expit\nanswer = lambda X, w, b: expit(X @ w + b)",
        ),
        (
            "logistic_probabilities",
            "def answer(X, w, b):\n"
            "    from helpers import logistic\n"
            "    return logistic.sigmoid(X @ w + b)",
        ),
        (
            "logistic_probabilities",
            "tools = [sigmoid]\nanswer = lambda X, w, b: tools[0](X @ w + b)",
        ),
        (
            "logistic_class",
            "from sklearn.linear_model import LogisticRegression\n"
            "class answer(LogisticRegression): pass",
        ),
    ],
)
def test_a_wrapper_is_not_from_scratch(name, code):
    assert "from scratch" in check(name, run_as_cell(code)).message
    assert sys.getprofile() is None
