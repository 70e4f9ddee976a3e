"""How a verdict is shown."""

from dataclasses import dataclass, field
from html import escape
from typing import Literal

STRIPES = {"Right": "#009E73", "Wrong": "#D55E00"}


@dataclass(frozen=True)
class Verdict:
    """Text of the learner's own belongs in `evidence`, where MathJax leaves dollar signs alone."""

    status: Literal["Not attempted", "Right", "Wrong", "Not checked", "Not marked", "Waiting"]
    summary: str
    evidence: dict[str, str] = field(default_factory=dict)
    cause: str = ""

    def __repr__(self) -> str:
        return "\n".join(filter(None, [f"{self.status}. {self.summary}", self._rows, self._advice]))

    def _repr_html_(self) -> str:
        # Only the stripe has a colour, so the text follows the theme.
        stripe = STRIPES.get(self.status, "#888888")
        rows = f'<pre style="margin:.4em 0;white-space:pre-wrap">{escape(self._rows)}</pre>'
        return (
            f'<div style="border-left:4px solid {stripe};padding:.2em .8em">'
            f"<b>{self.status}.</b> {escape(self.summary)}{rows if self.evidence else ''}"
            f"<div>{escape(self._advice)}</div></div>"
        )

    @property
    def _rows(self) -> str:
        return "\n".join(
            f"  {label + ':':<11}" + text.lstrip("\n").replace("\n", "\n" + " " * 13)
            for label, text in self.evidence.items()
        )

    @property
    def _advice(self) -> str:
        return f"Likely cause: {self.cause}" if self.cause else ""
