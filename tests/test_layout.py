"""import-linter holds the directions between packages. This keeps their private names private."""

import ast

import pytest

from tests.notebook_text import ROOT

SOURCE = ["helpers", "log_odds", "tools"]


def foreign_private_names(source, package):
    """A private module is for the package that holds it. So is a private name in a module."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.ImportFrom):
            names = [f"{node.module}.{alias.name}" for alias in node.names]
        elif isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        else:
            continue
        for name in names:
            owner, is_private, _ = name.partition("._")
            if is_private and not f"{package}.".startswith(f"{owner}."):
                yield name


def test_no_module_imports_another_packages_private_names():
    found = {
        name
        for top in SOURCE
        for path in (ROOT / top).rglob("*.py")
        for name in foreign_private_names(
            path.read_bytes(), ".".join(path.parent.relative_to(ROOT).parts)
        )
    }
    assert found == set()


@pytest.mark.parametrize(
    ("line", "is_foreign"),
    [
        ("from helpers.tables._read import read_table", False),
        ("from helpers._values import folded", False),
        ("from helpers.language._lists import LIST_FILES", True),
        ("from helpers.datasets import _table", True),
        ("import helpers.explore._explorer", True),
    ],
)
def test_a_packages_own_private_names_are_told_from_anothers(line, is_foreign):
    assert any(foreign_private_names(line, "helpers.tables")) == is_foreign
