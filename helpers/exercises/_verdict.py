"""How a verdict is shown."""

from dataclasses import dataclass, field
from html import escape
from typing import Literal

STRIPES = {"Not attempted": "#888888", "Right": "#009E73", "Wrong": "#D55E00"}


@dataclass(frozen=True)
class Verdict:
    status: Literal["Not attempted", "Right", "Wrong"]
    summary: str
    evidence: dict[str, str] = field(default_factory=dict)
    cause: str = ""
    fold_evidence: bool = False  # When it would give the answer away.

    def __repr__(self) -> str:
        return "\n".join(filter(None, [f"{self.status}. {self.summary}", self._rows, self._advice]))

    def _repr_html_(self) -> str:
        # Only the stripe has a colour, so the text follows the theme. Anything from the learner
        # goes in <pre>, where MathJax leaves dollar signs alone.
        rows = f'<pre style="margin:.4em 0;white-space:pre-wrap">{escape(self._rows)}</pre>'
        if self.fold_evidence:
            rows = f"<details><summary>Show the expected value</summary>{rows}</details>"
        return (
            f'<div style="border-left:4px solid {STRIPES[self.status]};padding:.2em .8em">'
            f"<b>{self.status}.</b> {escape(self.summary)}{rows if self.evidence else ''}"
            f"<div>{escape(self._advice)}</div></div>"
        )

    @property
    def _rows(self) -> str:
        return "\n".join(f"  {label + ':':<11}{text}" for label, text in self.evidence.items())

    @property
    def _advice(self) -> str:
        return f"Likely cause: {self.cause}" if self.cause else ""


@dataclass(frozen=True)
class Result:
    passed: bool
    message: str

    def __bool__(self) -> bool:
        return self.passed

    def _ipython_display_(self) -> None:
        """Show nothing at the end of a cell: `check` has already shown the verdict."""
