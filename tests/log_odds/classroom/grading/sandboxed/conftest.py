from functools import cache

import pytest

from log_odds.classroom.grading.process import Limits
from log_odds.classroom.grading.sandbox import SANDBOXES, unconfined
from log_odds.classroom.grading.workplace import Workplace, confined_workplace


@cache
def tried_out(name):
    workplace = Workplace(SANDBOXES.get(name, unconfined), Limits())
    try:
        workplace.try_out()
    except OSError as error:
        pytest.skip(f"{name} cannot start here: {error}")
    return workplace


@pytest.fixture(scope="session")
def workplace():
    """This fails, rather than skips, where neither sandbox starts."""
    return confined_workplace(Limits())[1]


@pytest.fixture(params=SANDBOXES)
def each_sandbox(request):
    return tried_out(request.param)


@pytest.fixture
def no_sandbox():
    return tried_out("none")
