import os

import matplotlib
import matplotlib.pyplot as plt
import pytest

matplotlib.use("Agg")
# Tests share the cores, and threads that wait for one another then take minutes.
os.environ.setdefault("OMP_NUM_THREADS", "1")


def pytest_sessionstart(session):
    """Or the first notebook to need the encoder would print its download."""
    if not hasattr(session.config, "workerinput"):
        from helpers import embeddings

        embeddings.fetch()


@pytest.fixture
def ax():
    figure, ax = plt.subplots()
    yield ax
    plt.close(figure)
