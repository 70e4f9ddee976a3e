import runpy
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement

from helpers import frameworks
from tests.notebook_text import ROOT


def test_helpers_never_load_tensorflow():
    script = (
        "import importlib, pkgutil, sys, helpers\n"
        "for module in pkgutil.walk_packages(helpers.__path__, 'helpers.'):\n"
        "    if not module.name.startswith('helpers.classroom.'):\n"  # It needs the teach extra.
        "        importlib.import_module(module.name)\n"
        "print('helpers.plots' in sys.modules, 'tensorflow' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == [
        "True",
        "False",
    ]


def test_a_missing_tensorflow_is_explained(monkeypatch):
    monkeypatch.setattr(frameworks, "find_spec", lambda name: None)
    with pytest.raises(ModuleNotFoundError, match="Intel Macs"):
        frameworks.load_keras()


def test_every_dependency_has_one_pin_that_satisfies_it():
    lines = (ROOT / "requirements.txt").read_text().splitlines()
    pins = [line.split(" ")[0].split("==") for line in lines if line[0] not in "# "]
    assert len(dict(pins)) == len(pins)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    for requirement in map(Requirement, project["dependencies"]):
        assert dict(pins)[requirement.name] in requirement.specifier


@pytest.mark.parametrize("minor", [10, 14])
def test_an_unsupported_python_gets_one_line(monkeypatch, minor):
    monkeypatch.setattr(sys, "version_info", (3, minor, 0))
    with pytest.raises(SystemExit, match=r"^Log Odds needs Python 3.11 to 3.13[^\n]*$"):
        runpy.run_path(str(ROOT / "tools/require_python.py"))
