"""Every small fault that mutmut would plant in a file.

Only its generator is used. `mutmut run` wraps each function in a dispatcher, which the checker's
reading of frames and bytecode would see, and it leaves out constants and decorated functions.
"""

import ast
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import libcst as cst
from mutmut.mutation.file_mutation import MutationVisitor
from mutmut.mutation.mutators import mutation_operators
from mutmut.mutation.pragma_handling import get_ignored_lines

PROSE = re.compile(r"[A-Za-z']+[,.:]? [A-Za-z']+[,.:]? [A-Za-z']+")


@dataclass(frozen=True)
class Mutant:
    path: Path
    lines: range
    module: cst.Module
    old: Any
    new: Any

    @property
    def source(self) -> str:
        return self.module.deep_replace(self.old, self.new).code

    @property
    def statement_line(self) -> int:
        nodes = ast.walk(ast.parse(self.module.code))
        return max(n.lineno for n in nodes if isinstance(n, ast.stmt) and n.lineno <= self.lines[0])

    @property
    def is_wording(self) -> bool:
        """Whether it only pads a string of three or more words, or changes its case."""
        return isinstance(self.old, cst.SimpleString) and bool(PROSE.search(self.old.value))

    def __str__(self) -> str:
        old, new = (" ".join(self.module.code_for_node(n).split()) for n in (self.old, self.new))
        return f"{self.path}:{self.lines[0]}: {old}  ->  {new}"


class _Visitor(MutationVisitor):
    def _skip_node_and_children(self, node: cst.CSTNode) -> bool:
        return not isinstance(node, cst.FunctionDef) and super()._skip_node_and_children(node)


def mutants_of(path: Path) -> list[Mutant]:
    source = path.read_text(encoding="utf-8")
    wrapper = cst.MetadataWrapper(cst.parse_module(source))
    visitor = _Visitor(mutation_operators, get_ignored_lines(str(path), source, wrapper, None))
    wrapper.visit(visitor)
    mutants = []
    for found in visitor.mutations:
        assert (span := found.source_span)
        lines = range(span.start_line, span.end_line + 1)
        mutants.append(Mutant(path, lines, wrapper.module, found.original_node, found.mutated_node))
    return mutants
