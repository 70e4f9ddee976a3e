"""The server extension, without a server. tests/browser saves and reopens a real notebook."""

from importlib import import_module
from types import SimpleNamespace

import ipywidgets
import pytest

from helpers import widget_saving

# As every release has written it, so that a learner's older notebooks are mended too.
CAPTION = "An interactive figure: run this cell to get its controls."


@pytest.fixture
def save():
    (point,) = widget_saving._jupyter_server_extension_points()
    waiting, hooks = [], []
    server = SimpleNamespace(io_loop=SimpleNamespace(add_callback=waiting.append))
    import_module(point["module"])._load_jupyter_server_extension(server)
    # As Jupytext does, once ours has loaded.
    server.contents_manager = SimpleNamespace(register_pre_save_hook=hooks.append)
    waiting[0]()
    return lambda kind, content: hooks[0](model={"type": kind, "content": content}, path="file")


@pytest.mark.parametrize("caption", [CAPTION, [CAPTION[:9], CAPTION[9:]]])
def test_only_our_widgets_lose_their_views(save, caption):
    theirs = ipywidgets.IntSlider()._repr_mimebundle_()
    ours, untouched = theirs | {"text/plain": caption, "image/png": ""}, dict(theirs)
    outputs = [{"text": "printed"}, {"data": {}}, {"data": theirs}, {"data": ours}]
    for _ in range(2):
        save("notebook", {"cells": [{"source": "prose"}, {"outputs": outputs}]})
        assert (set(ours), theirs) == ({"text/plain", "image/png"}, untouched)


def test_other_files_and_empty_notebooks_are_left_alone(save):
    save("file", "text")
    save("notebook", empty := {})
    assert empty == {}
