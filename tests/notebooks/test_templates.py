"""What the templates promise, as far as their source shows it."""

import ast

from helpers.preparation._stale_results import _assigned
from log_odds.classroom.course.statements import statements_in
from tests.global_names import global_names
from tests.notebook_text import LESSONS, TEMPLATES, cells, each, prose
from tests.notebooks.test_names import in_order

# These shape only what is written, and each is read by the cell that writes.
FILES = {"new_path", "new_read_options", "output_path", "model_path", "report_path"}


def watched(path):
    """The settings and the results that it gives to forget_if_changed."""
    (source,) = [c.source for c in cells(path, "code") if c.source.startswith("forget_if_changed(")]
    return [set(word.value.value.split()) for word in ast.parse(source).body[0].value.keywords]


@each(TEMPLATES)
def test_every_setting_that_shapes_the_model_is_watched(path):
    assert watched(path)[0] == _assigned(cells(path, "code")[0].source) - FILES


@each(TEMPLATES)
def test_the_results_that_are_forgotten_are_those_that_pass_between_cells(path):
    sources = [cell.source for cell in cells(path, "code")[1:]]
    made = set().union(*map(_assigned, sources))
    flat = ["\n".join(in_order(statements_in(source))) for source in sources]
    needed = set().union(*(global_names(source)[1] for source in flat))
    assert watched(path)[1] == made & needed


@each(TEMPLATES)
def test_the_map_lists_it(path):
    assert f"](templates/{path.name})" in prose(LESSONS[0])
