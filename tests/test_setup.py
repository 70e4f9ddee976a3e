import ast
import json
import runpy
import subprocess
import sys
import tomllib
from collections import Counter

import pytest
from IPython.core.inputtransformer2 import TransformerManager
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

from helpers import frameworks
from log_odds.classroom.course.files import course_files
from tests.log_odds.classroom.launcher.folders import released_files
from tests.notebook_text import ROOT
from tools.check_platforms import PYTHONS

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
PACKAGES = {"bs4": "beautifulsoup4", "PIL": "pillow", "sklearn": "scikit-learn", "yaml": "pyyaml"}
SYSTEMS = [
    ("linux", "x86_64"),
    ("linux", "aarch64"),
    ("darwin", "x86_64"),
    ("darwin", "arm64"),
    ("win32", "AMD64"),
    ("win32", "ARM64"),
]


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


def declared(*extras):
    groups = [PROJECT["dependencies"], *(PROJECT["optional-dependencies"][e] for e in extras)]
    return [Requirement(line) for group in groups for line in group]


def applying(requirements, python, system, machine):
    place = {
        "python_version": python,
        "python_full_version": f"{python}.0",
        "sys_platform": system,
        "os_name": "nt" if system == "win32" else "posix",
        "platform_machine": machine,
    }
    return [r for r in requirements if not r.marker or r.marker.evaluate(place)]


def pins(file, *place):
    lines = (ROOT / file).read_text(encoding="utf-8").splitlines()
    chosen = applying([Requirement(line) for line in lines if line[0] not in "# "], *place)
    versions = {r.name: Version(str(r.specifier).removeprefix("==")) for r in chosen}
    assert len(versions) == len(chosen)
    return versions


@pytest.mark.parametrize("system", SYSTEMS, ids="-".join)
@pytest.mark.parametrize("python", PYTHONS)
def test_every_dependency_has_one_pin_that_satisfies_it(python, system):
    versions = pins("requirements.txt", python, *system)
    for requirement in applying(declared("test"), python, *system):
        assert versions[requirement.name] in requirement.specifier
    assert versions.items() <= pins("requirements-dev.txt", python, *system).items()


def test_the_pins_differ_only_where_a_wheel_is_missing():
    everywhere = [pins("requirements.txt", py, *system) for py in PYTHONS for system in SYSTEMS]
    versions = {pin for chosen in everywhere for pin in chosen.items()}
    counts = Counter(name for name, _ in versions)
    differing = {name for name in counts if counts[name] > 1}
    assert differing == {"argon2-cffi-bindings", "nbconvert", "onnxruntime"}


def test_the_lowest_versions_are_the_floors():
    place = PYTHONS[0], *SYSTEMS[0]
    versions = pins("requirements-lowest.txt", *place)
    for requirement in applying(declared("teach", "test"), *place):
        floors = [Version(s.version) for s in requirement.specifier if s.operator == ">="]
        assert floors == [versions[requirement.name]], requirement.name


def packages_imported_by(source):
    names = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and not node.level:
            names.add(node.module)
    modules = (
        {name.partition(".")[0] for name in names}
        - sys.stdlib_module_names
        - {"helpers", "log_odds"}
    )
    return {canonicalize_name(PACKAGES.get(module, module)) for module in modules}


def test_what_the_source_imports_is_declared():
    for path in [*ROOT.glob("helpers/**/*.py"), *ROOT.glob("log_odds/**/*.py")]:
        extras = ["teach"] if "classroom" in path.parts else []
        allowed = {requirement.name for requirement in declared(*extras)}
        assert packages_imported_by(path.read_bytes()) - allowed == set(), path


@pytest.mark.parametrize("files", [course_files, released_files])
def test_what_the_notebooks_import_needs_no_extra(files):
    notebooks = [json.loads(content) for name, content in files().items() if name.endswith("ipynb")]
    code = [cell for one in notebooks for cell in one["cells"] if cell["cell_type"] == "code"]
    sources = (TransformerManager().transform_cell("".join(cell["source"])) for cell in code)
    imported = set().union(*map(packages_imported_by, sources))
    assert "scikit-learn" in imported
    assert imported - {requirement.name for requirement in declared()} == set()


@pytest.mark.parametrize("minor", [10, 14])
def test_an_unsupported_python_gets_one_line(monkeypatch, minor):
    monkeypatch.setattr(sys, "version_info", (3, minor, 0))
    with pytest.raises(SystemExit, match=r"^Log Odds needs Python 3.11 to 3.13[^\n]*$"):
        runpy.run_path(str(ROOT / "tools/require_python.py"))
