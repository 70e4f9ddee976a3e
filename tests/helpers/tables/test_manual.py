import re

import pytest

from tests.notebook_text import ROOT


def test_the_example_does_what_its_comments_say(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = (ROOT / "docs/tables.md").read_text(encoding="utf-8")
    lines = re.search(r"(?s)```python\n(.*?)```", page)[1].splitlines()
    names = {}
    for line, below in zip(lines, [*lines[1:], ""], strict=True):
        if below.startswith("# ValueError: "):
            parts = below.removeprefix("# ValueError: ").split("...")
            with pytest.raises(ValueError, match=".*".join(re.escape(p.strip()) for p in parts)):
                exec(line, names)
        else:
            exec(line, names)
    assert f"# {names['table']['people'].tolist()}" in page
