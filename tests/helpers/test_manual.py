"""The examples in docs/helpers.md."""

import doctest
import pkgutil
import re

import matplotlib.pyplot as plt
import pytest

import helpers
from tests.notebook_text import ROOT

PAGE = (ROOT / "docs/helpers.md").read_text(encoding="utf-8")
EXAMPLES = dict(re.findall(r"## `helpers\.(\w+)`\n\n```pycon\n(.*?)```", PAGE, re.DOTALL))
NOT_FOR_LESSONS = {"analysis", "inference", "classroom", "data", "widget_saving"}


def test_each_module_has_an_example():
    modules = {module.name for module in pkgutil.iter_modules(helpers.__path__)}
    assert {name for name in modules if name[0] != "_"} - NOT_FOR_LESSONS == set(EXAMPLES)


@pytest.mark.parametrize("module", EXAMPLES)
def test_an_example_prints_what_the_page_shows(module, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    example = doctest.DocTestParser().get_doctest(EXAMPLES[module], {}, module, "helpers.md", 0)
    failed, attempted = doctest.DocTestRunner().run(example)
    plt.close("all")
    assert attempted and not failed
