import os
from types import SimpleNamespace

import pytest

from helpers.preparation import _afresh, forget_if_changed


@pytest.mark.parametrize("change", ["nothing", "cell", "file", "no file"])
def test_results_go_and_settings_stay_only_after_a_change(change, tmp_path, monkeypatch, capsys):
    path, names = tmp_path / "data.csv", {"In": ["target = 'a'"], "target": "a"}
    monkeypatch.setattr(_afresh, "get_ipython", lambda: SimpleNamespace(user_ns=names))
    path.touch()
    forget_if_changed(path)
    names |= {"model": "old", "_3": "IPython's own"}
    names["In"] += ["model = 'old'", "target = 'b'" if change == "cell" else "target = 'a'"]
    if change == "file":
        os.utime(path, (0, 0))
    if change == "no file":
        path.unlink()

    forget_if_changed(path)
    assert {"target", "_3"} <= set(names)
    is_gone = change != "nothing"
    assert ("model" not in names) == ("results are gone" in capsys.readouterr().out) == is_gone
    names["model"] = "new"
    forget_if_changed(path)
    assert names["model"] == "new"
