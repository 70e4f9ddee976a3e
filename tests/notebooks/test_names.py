"""Whatever order cells are run in, a name that passes between them keeps one meaning."""

import ast

from log_odds.classroom.course.statements import statements_in
from tests.global_names import global_names
from tests.notebook_text import LESSONS, PROJECTS, TEMPLATES, cells, each


def in_order(statements):
    """Simple statements that bind and read what these do, in the order that they do it."""
    for node in statements:
        if isinstance(node, ast.For):
            yield f"{ast.unparse(node.target)} = {ast.unparse(node.iter)}"
        elif isinstance(node, ast.If | ast.While):
            yield f"({ast.unparse(node.test)})"
        elif isinstance(node, ast.With):
            for item in node.items:
                target = ast.unparse(item.optional_vars) if item.optional_vars else "_"
                yield f"{target} = {ast.unparse(item.context_expr)}"
        else:
            yield ast.unparse(node)
            continue
        yield from in_order([*node.body, *getattr(node, "orelse", [])])


def written_into(statements):
    """Names such as `paths` in `paths[1] = ...`."""
    for statement in statements:
        for node in ast.parse(statement).body:
            for target in getattr(node, "targets", [getattr(node, "target", None)]):
                if isinstance(target, ast.Subscript | ast.Attribute):
                    yield ast.unparse(target).replace("[", ".").partition(".")[0]


def shared_and_rebound(sources):
    setters, shared = {}, set()
    for source in sources:
        statements = list(in_order(statements_in(source)))
        bound, needed = global_names("\n".join(statements))
        shared |= needed
        for name in bound | set(written_into(statements)):
            setters[name] = setters.get(name, 0) + 1
    return sorted(name for name in shared if setters.get(name, 0) > 1)


@each(LESSONS + PROJECTS + TEMPLATES)
def test_a_name_that_passes_between_cells_is_set_in_only_one(path):
    assert shared_and_rebound(cell.source for cell in cells(path, "code")) == []


def test_the_check_tells_a_shared_name_from_a_cells_own():
    own = "for w in range(3):\n    b = w\n    print(b)"
    assert shared_and_rebound([own, own, "X = 1", "print(X)"]) == []
    assert shared_and_rebound(["X = 1", "def f():\n    return X", "X = 2"]) == ["X"]
    assert shared_and_rebound(["runs = {}", "runs[1] = 2", "n = 1", "n += 1"]) == ["n", "runs"]
