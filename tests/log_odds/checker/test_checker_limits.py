"""What `check` does when an answer, or the course itself, misbehaves."""

import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from helpers import exercises
from helpers.exercises import check, ready
from log_odds.checker.judge import judge
from log_odds.checker.run.guards import PRINTED_CHARACTERS
from log_odds.checker.task import Exercise
from log_odds.checker.tasks import TASKS


def spins(z):
    while True:
        pass


def sleeps(z):
    time.sleep(3_600)


def swallows_errors(z):
    while True:
        try:
            spins(z)
        except Exception:
            continue


def swallows_everything(z):
    while True:
        try:
            spins(z)
        except:  # noqa: E722
            continue


def prints_for_ever(z):
    while True:
        print("still here")


def with_short_limit(answer):
    return repr(judge(TASKS["doubt"], answer, seconds=0.3))


@pytest.mark.parametrize(
    "answer", [spins, sleeps, swallows_errors, swallows_everything, prints_for_ever]
)
def test_an_endless_answer_is_stopped(answer, capsys):
    before = signal.getsignal(signal.SIGALRM), sys.gettrace()
    assert with_short_limit(answer).startswith("Wrong. Your code was stopped")
    assert len(capsys.readouterr().out) < PRINTED_CHARACTERS + 1_000
    assert (signal.getsignal(signal.SIGALRM), sys.gettrace()) == before
    assert signal.getitimer(signal.ITIMER_REAL) == (0, 0)


def test_an_endless_answer_is_stopped_where_there_are_no_signals():
    with ThreadPoolExecutor() as pool:
        assert "stopped" in pool.submit(with_short_limit, swallows_errors).result()


def test_exiting_is_a_wrong_answer():
    message = check("doubt", lambda z: sys.exit(3)).message
    assert message.startswith("Wrong.")
    assert "SystemExit" in message


def test_the_stop_button_still_works():
    def interrupted(z):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        check("doubt", interrupted)


@pytest.mark.parametrize("reference", [lambda x: 1 / 0, lambda x: float("nan"), lambda x: None])
def test_a_fault_in_the_reference_is_not_the_learners(reference):
    verdict = judge(Exercise(reference, [(1.0,)]), lambda x: x)
    assert verdict.status == "Not checked"
    assert "course's fault" in verdict.summary


def test_a_faulty_diagnosis_leaves_the_verdict_standing():
    exercise = Exercise(lambda x: x, [(1.0,)], symptoms={"never": lambda got, wanted: 1 / 0})
    assert judge(exercise, lambda x: x + 7).status == "Wrong"


def test_ready_follows_the_last_check(monkeypatch, capsys):
    monkeypatch.setattr(exercises, "_passed", {})
    assert not ready("logistic_units", "logistic_loss")
    assert "milestone 2 (loss) and milestone 7 (raw_units)" in capsys.readouterr().out
    check("logistic_units", lambda w, b, mean, spread: (w / spread, b - w / spread @ mean))
    assert ready("logistic_units")
    check("logistic_units", lambda w, b, mean, spread: (w, b))
    assert not ready("logistic_units")


def test_importing_the_checker_loads_numpy_and_no_other_package():
    code = (
        "import sys; before = set(sys.modules); import helpers.exercises; "
        "print(*{name.split('.')[0] for name in set(sys.modules) - before})"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert set(loaded) - sys.stdlib_module_names == {"helpers", "log_odds", "numpy"}
