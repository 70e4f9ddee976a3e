"""Findings as text in the notebook, and as one HTML page that needs no other file."""

import base64
import io
import textwrap
from collections.abc import Mapping, Sequence
from html import escape
from typing import TypeAlias

import pandas as pd
from matplotlib.figure import Figure

from helpers.analysis._files import FilePath, is_taken, write_new
from helpers.tables import require_new

Finding: TypeAlias = str | pd.DataFrame | Figure
SHOWN_ROWS = 30
NONE = "There are none."
STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; color: #222; background: #fff; max-width: 56rem;
       margin: 2rem auto; padding: 0 1rem; overflow-wrap: break-word }
h2 { margin-top: 2.2rem; border-bottom: 1px solid #ccc; break-after: avoid }
img { max-width: 100% }
div { overflow-x: auto; margin: 1rem 0 }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .25rem .8rem; border-bottom: 1px solid #e4e4e4; text-align: left }
th, td, p { unicode-bidi: plaintext }
tbody th { font-weight: normal }
"""


def show(*findings: str | pd.DataFrame) -> None:
    """Print them. As plain text, no `$` or `<` in the user's words can be taken for anything."""
    for finding in findings:
        if isinstance(finding, pd.DataFrame):
            print(NONE if finding.empty else _as_text(finding[:SHOWN_ROWS]).to_string())
            if len(finding) > SHOWN_ROWS:
                print(f"... and {len(finding) - SHOWN_ROWS:,} more, which the report lists.")
        elif finding:
            print(textwrap.fill(finding, 90))


def write_report(path: FilePath, title: str, sections: Mapping[str, Sequence[Finding]]) -> None:
    """A heading for each section. A figure's alt text is its heading, and the sentence before."""
    if not path or is_taken(path):
        return
    require_new(path, ".html", ".htm")
    lines = [
        '<!doctype html><html lang="en"><head><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{escape(title)}</title><style>{STYLE}</style></head>",
        f"<body><main><h1>{escape(title)}</h1>",
    ]
    for heading, findings in sections.items():
        lines.append(f"<h2>{escape(heading)}</h2>")
        sentence = ""
        for finding in findings:
            if isinstance(finding, Figure):
                lines.append(_picture(finding, f"{heading}. {sentence}"))
            elif isinstance(finding, pd.DataFrame):
                lines.append(_table(finding))
            elif sentence := finding:
                lines.append(f"<p>{escape(finding)}</p>")
    write_new(path, "\n".join([*lines, "</main></body></html>"]).encode())
    print("report written to", path)


def _picture(figure: Figure, alt: str) -> str:
    figure.savefig(png := io.BytesIO(), format="png", dpi=160)
    source = f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"
    return f'<img alt="{escape(alt)}" width="{figure.get_figwidth() * 100:.0f}" src="{source}">'


def _table(table: pd.DataFrame) -> str:
    if table.empty:
        return f"<p>{NONE}</p>"
    with pd.option_context("display.max_colwidth", None):
        return f"<div>{_as_text(table).to_html(border=0, escape=True, justify='left')}</div>"


def _as_text(table: pd.DataFrame) -> pd.DataFrame:
    sizes = table.select_dtypes("float").abs()
    digits = 4 if ((sizes > 0) & (sizes < 0.002)).any(axis=None) else 3

    def text(value: object) -> str:
        if isinstance(value, float):
            return "" if pd.isna(value) else f"{value:z.{digits}f}"
        return f"{value:,}" if type(value) is int else str(value)

    return table.astype(object).map(text)
