"""Sphinx's settings."""

from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx

project = html_title = "Log Odds"
author = "the Log Odds authors"
extensions = ["myst_nb", "sphinx.ext.githubpages", "sphinx.ext.mathjax", "tools.site._spelling"]

nb_execution_mode = "off"
myst_enable_extensions = ["dollarmath"]
myst_heading_anchors = 3
# Otherwise each formula is a stop for the Tab key.
mathjax3_config = {"options": {"menuOptions": {"settings": {"inTabOrder": False}}}}

html_theme = "sphinx_book_theme"
html_theme_options = {
    "navbar_persistent": [],
    "pygments_light_style": "a11y-high-contrast-light",
    "pygments_dark_style": "a11y-high-contrast-dark",
    "show_prev_next": False,  # Each notebook ends with its own, which know where the projects fit.
    "show_toc_level": 2,
    "use_download_button": False,  # It would give a notebook that cannot run alone.
    "use_fullscreen_button": False,
}
html_context = {"default_mode": "auto"}
html_copy_source = html_show_copyright = html_use_index = False
html_favicon = "static/icon.svg"
html_static_path = ["static"]
html_css_files = ["book.css", "practice.css", "print.css"]
# A book that was built with no npm has no practice.js.
scripts = [f"{name}.js" for name in ["scrolling", "figures", "search", "theme", "practice"]]
html_js_files = [(name, {"defer": "defer"}) for name in scripts if Path("static", name).exists()]


def keep_formulas_from_search(app: Sphinx, doctree: nodes.document) -> None:
    for formula in [*doctree.findall(nodes.math), *doctree.findall(nodes.math_block)]:
        formula["classes"].append("no-search")


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", keep_formulas_from_search)
