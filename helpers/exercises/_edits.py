"""The small slips that people make in code, each as an edit that would undo it."""

import ast
from collections.abc import Iterator
from copy import copy
from itertools import pairwise
from typing import Any

from helpers.exercises._exercise import FLIPPED_SIGN

# A cause, and the node that would replace the faulty one.
Edits = Iterator[tuple[str, Any]]

TIE = "the case of exact equality goes the wrong way."
BRACKETS = "missing or misplaced brackets, so the steps happen in the wrong order."
BACKWARDS = "a comparison that points the wrong way."
OPERATORS: dict[tuple[type, type], str] = {
    (ast.Add, ast.Sub): FLIPPED_SIGN,
    (ast.Mult, ast.Div): "multiplying and dividing are mixed up.",
    (ast.Mult, ast.MatMult): "* and @ are mixed up. * goes entry by entry, and @ also adds up.",
    (ast.Add, ast.Mult): "adding and multiplying are mixed up.",
    (ast.Sub, ast.Div): "subtracting and dividing are mixed up.",
    (ast.Mult, ast.Pow): "* and ** are mixed up.",
    (ast.Div, ast.FloorDiv): "/ and // are mixed up. // throws the fraction away.",
    (ast.And, ast.Or): "and and or are mixed up.",
    (ast.Gt, ast.GtE): TIE,
    (ast.Lt, ast.LtE): TIE,
    (ast.Gt, ast.Lt): BACKWARDS,
    (ast.GtE, ast.LtE): BACKWARDS,
    (ast.Eq, ast.NotEq): BACKWARDS,
    (ast.In, ast.NotIn): BACKWARDS,
    (ast.Eq, ast.GtE): "a test for exact equality, where going past should count too.",
}
CONFUSED = [
    ("sum", "mean", "prod", "max", "min"),
    ("argmax", "argmin", "max", "min"),
    ("maximum", "minimum"),
    ("any", "all"),
    ("log", "log2", "log10", "exp"),
    ("mean", "median", "nanmean", "nanmedian"),
    ("std", "var", "nanstd"),
    ("zeros", "ones"),
]
FORGOTTEN = {
    # First, because each of the others makes a copy too.
    "copy": "this list or array is changed later, under another name or in a later pass. Copy it.",
    "abs": "the sign still counts where only the size should.",
    "log": "a log is missing.",
    "exp": "an exponential is missing.",
    "sqrt": "a square root is missing.",
    "sigmoid": "a score is used where its probability is needed.",
    "logit": "a probability is used where its log-odds are needed.",
    "transpose": "a transposed table.",
}


def likely_edits(node: ast.AST, variables: list[str]) -> Edits:
    """Edits that change one token, or one pair of brackets."""
    if isinstance(node, ast.BinOp):
        for kept in (node.left, node.right):
            yield "a term or a factor that does not belong.", kept
    if isinstance(node, ast.BinOp | ast.AugAssign | ast.BoolOp):
        for cause, op in _other_operators(node.op):
            yield cause, _with(node, op=op)
    if isinstance(node, ast.Compare) and len(node.ops) == 1:
        for cause, op in _other_operators(node.ops[0]):
            yield cause, _with(node, ops=[op])
    if isinstance(node, ast.UnaryOp):
        yield FLIPPED_SIGN, node.operand
    if isinstance(node, ast.BinOp):
        yield from _regrouped(node)
    if isinstance(node, ast.keyword) and node.arg == "axis":
        for axis in (0, 1):
            yield (
                "the wrong axis: 0 runs down the columns, and 1 along the rows.",
                _with(node, value=ast.Constant(axis)),
            )
    if isinstance(node, ast.Attribute):
        for other in _confused_with(node.attr):
            yield f"{node.attr} is the wrong function for this step.", _with(node, attr=other)
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
        for other in _confused_with(node.id):
            yield f"{node.id} is the wrong function for this step.", _with(node, id=other)
        for other in variables if node.id in variables else []:
            yield f"{node.id} is used where another variable is needed.", _with(node, id=other)
    if isinstance(node, ast.Constant) and type(node.value) in (int, float):
        value: Any = node.value
        for number in dict.fromkeys([value + 1, value - 1, 0, 1, 0.5, 2]):
            yield f"the number {value} is not the right one here.", ast.Constant(number)
    if isinstance(node, ast.For | ast.While):
        for at, (first, second) in enumerate(pairwise(node.body)):
            body = [*node.body[:at], second, first, *node.body[at + 2 :]]
            yield "two lines of this loop are in the wrong order.", _with(node, body=body)
    if isinstance(node, ast.Call) and len(node.args) > 1:
        swapped = [*node.args[:-2], node.args[-1], node.args[-2]]
        yield "two arguments are the wrong way round.", _with(node, args=swapped)
    if isinstance(node, ast.Call) and len(node.args) == 1 and isinstance(node.args[0], ast.BinOp):
        inner: Any = node.args[0]
        yield BRACKETS, _with(inner, left=_with(node, args=[inner.left]))
        yield BRACKETS, _with(inner, right=_with(node, args=[inner.right]))
    if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
        cause = "a total is overwritten where it should be added to."
        yield cause, ast.AugAssign(node.targets[0], ast.Add(), node.value)


def bolder_edits(node: ast.AST, variables: list[str]) -> Edits:
    """Edits that add or remove a step."""
    if isinstance(node, ast.Call):
        if len(node.args) == 1:
            yield "a step too many: this function should not be applied here.", node.args[0]
        for axis in (0, 1):
            keywords = [*node.keywords, ast.keyword("axis", ast.Constant(axis))]
            yield (
                "no axis is given, so the whole table is lumped together.",
                _with(node, keywords=keywords),
            )
    is_variable = isinstance(node, ast.Name) and node.id in variables
    if isinstance(node, ast.expr) and (
        is_variable or isinstance(node, ast.BinOp | ast.Call | ast.Subscript)
    ):
        yield FLIPPED_SIGN, ast.UnaryOp(ast.USub(), node)
        yield "this should be 1 minus what it is.", ast.BinOp(ast.Constant(1), ast.Sub(), node)
        for op in (ast.Add(), ast.Sub()):
            yield "this is out by one.", ast.BinOp(node, op, ast.Constant(1))
        for name, cause in FORGOTTEN.items():
            yield cause, ast.Call(ast.Name(f"_forgotten_{name}", ast.Load()), [node], [])


def _regrouped(node: ast.BinOp) -> Edits:
    left, right = node.left, node.right
    if isinstance(node.op, ast.Sub | ast.Div | ast.MatMult):
        yield "the two sides are the wrong way round.", _with(node, left=right, right=left)
    for side, call in [("left", left), ("right", right)]:
        if isinstance(call, ast.Call) and len(call.args) == 1:
            yield BRACKETS, _with(call, args=[_with(node, **{side: call.args[0]})])
    if isinstance(left, ast.BinOp) and isinstance(left.right, ast.BinOp):
        inside = _with(left.right, right=_with(node, left=left.right.right))
        yield BRACKETS, _with(left, right=inside)
    if isinstance(left, ast.BinOp):
        yield BRACKETS, _with(left, right=_with(node, left=left.right))
    if isinstance(right, ast.BinOp):
        yield BRACKETS, _with(right, left=_with(node, right=right.left))
    if isinstance(left, ast.UnaryOp):
        yield BRACKETS, _with(left, operand=_with(node, left=left.operand))


def _other_operators(op: ast.AST) -> Edits:
    for (first, second), cause in OPERATORS.items():
        if isinstance(op, first | second):
            yield cause, second() if isinstance(op, first) else first()


def _confused_with(name: str) -> list[str]:
    return [other for group in CONFUSED if name in group for other in group if other != name]


def _with(node: Any, **fields: Any) -> Any:
    changed = copy(node)
    vars(changed).update(fields)
    return changed
