"""Which names a cell sets, and which it takes from other cells."""

import ast
import symtable

from log_odds.classroom.course.statements import statements_in


def global_names(source):
    """The global names that a cell binds, and those that it needs from other cells."""
    bound = set()
    needed = set()
    for statement in statements_in(source):
        try:
            top = symtable.symtable(ast.unparse(statement), "cell", "exec")
        except (SyntaxError, RecursionError):
            continue
        loops = (node.target for node in ast.walk(statement) if isinstance(node, ast.For))
        counters = {n.id for target in loops for n in ast.walk(target) if isinstance(n, ast.Name)}
        needed |= set(_globals_read(top)) - bound - counters
        if isinstance(statement, ast.AugAssign) and isinstance(statement.target, ast.Name):
            needed |= {statement.target.id} - bound
        bound |= {s.get_name() for s in top.get_symbols() if s.is_assigned() or s.is_imported()}
    return bound, needed


def _globals_read(table):
    yield from (s.get_name() for s in table.get_symbols() if s.is_global() and s.is_referenced())
    for child in table.get_children():
        yield from _globals_read(child)
