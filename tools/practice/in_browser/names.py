"""Which names some statements set, and which they take from elsewhere."""

import ast
import symtable
from collections.abc import Iterable, Iterator


def names_in(statements: Iterable[ast.stmt]) -> tuple[set[str], set[str]]:
    """The global names that they bind, and those that they read before they have bound them."""
    bound: set[str] = set()
    needed: set[str] = set()
    for statement in statements:
        try:
            top = symtable.symtable(ast.unparse(statement), "cell", "exec")
        except (SyntaxError, RecursionError):
            continue
        loops = [node for node in ast.walk(statement) if isinstance(node, ast.For)]
        counters = {name for loop in loops for name in _within(loop.target) - _within(loop.iter)}
        needed |= set(_globals_read(top)) - bound - counters
        if isinstance(statement, ast.AugAssign) and isinstance(statement.target, ast.Name):
            needed |= {statement.target.id} - bound
        bound |= {s.get_name() for s in top.get_symbols() if s.is_assigned() or s.is_imported()}
    return bound, needed


def _within(node: ast.AST) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}


def _globals_read(table: symtable.SymbolTable) -> Iterator[str]:
    yield from (s.get_name() for s in table.get_symbols() if s.is_global() and s.is_referenced())
    for child in table.get_children():
        yield from _globals_read(child)
