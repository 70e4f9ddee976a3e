"""Every case on the troubleshooting page shows what the page says that it does."""

import re
import warnings

import pytest

from tests.notebook_text import ROOT

PAGE = (ROOT / "docs/troubleshooting.md").read_text(encoding="utf-8")


def blocks(text, language):
    return re.findall(rf"```{language}\n(.*?)\n```", text, re.DOTALL)


def symptoms():
    opening, *sections = PAGE.split("\n## ")
    for section in sections:
        preamble, *entries = section.split("\n### ")
        setup = "\n".join(blocks(opening + preamble, "python"))
        for entry in entries:
            yield pytest.param(setup, entry, id=entry.partition("\n")[0])


@pytest.mark.parametrize(("setup", "entry"), list(symptoms()))
def test_a_case_shows_its_symptom(setup, entry, capsys):
    (case,), (shown,) = blocks(entry, "python"), blocks(entry, "text")
    assert len(case.splitlines()) <= 3
    assert re.search(r"\]\(\.\./notebooks/\d\d_", entry)
    names, raised = {}, []
    exec(setup, names)
    with warnings.catch_warnings(record=True, action="always") as caught:
        try:
            exec(case, names)
        except Exception as error:
            raised.append(f"{type(error).__name__}: {error}")
    warned = [f"{warning.category.__name__}: {warning.message}" for warning in caught]
    printed = capsys.readouterr().out.splitlines()

    wanted = shown.splitlines()
    assert set(wanted) <= set("\n".join(warned + printed + raised).splitlines())
    assert set(printed + raised) <= set(wanted)
