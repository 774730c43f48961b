"""Cut the assertions out of a cell's code, and leave the rest as it was typed."""

# IPython has few annotations.
# mypy: allow-untyped-calls

import ast
import re
from collections.abc import Iterator
from itertools import accumulate

from IPython.core.inputtransformer2 import TransformerManager

_ASSERTION = re.compile(r"assert\b|(with )?(np|numpy)\.testing\.assert")
_GONE = b"\0"  # stands where an assertion was, since Python source cannot hold it
_SEMICOLON = r"(?:[ \t]|\\\n)*;(?:[ \t]|\\\n)*"


def without_assertions(cell: str) -> str:
    """Those inside a function stay, since they are part of what it does."""
    python: str = TransformerManager().transform_cell(cell)  # a %magic becomes a call
    try:
        tree = ast.parse(python)
    except SyntaxError:  # a fault that has been reported already
        return cell
    source = bytearray(python.encode())  # columns count bytes
    starts = [0, 0, *accumulate(map(len, source.splitlines(keepends=True)))]  # lines count from 1
    for node, filler in reversed(list(_cuts(tree))):
        end = starts[node.end_lineno or 0] + (node.end_col_offset or 0)
        source[starts[node.lineno] + node.col_offset : end] = filler
    code = re.sub(rf"{_SEMICOLON}\0", "", source.decode())
    code = re.sub(rf"\0{_SEMICOLON}", "", code)
    code = re.sub(r"(?m)^[ \t]*\0.*\n", "", code)
    return re.sub(r"\n{4,}", "\n\n\n", code).strip()


def _cuts(parent: ast.AST) -> Iterator[tuple[ast.stmt, bytes]]:
    """Yield, from top to bottom, each statement that goes and what takes its place."""
    for name in ("body", "cases", "handlers", "orelse", "finalbody"):
        block = getattr(parent, name, [])
        emptied = not isinstance(parent, ast.Module) and all(map(_only_asserts, block))
        for node in block:
            if _only_asserts(node):
                yield node, b"pass" if emptied and node is block[0] else _GONE
            elif not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
                yield from _cuts(node)


def _only_asserts(node: ast.AST) -> bool:
    if isinstance(node, ast.stmt) and _ASSERTION.match(ast.unparse(node)):
        return True
    if isinstance(node, ast.For | ast.If | ast.With):
        return all(map(_only_asserts, node.body + getattr(node, "orelse", [])))
    return False
