"""Which names a piece of code takes from the code above it, and which it passes on."""

import ast
import dis
import warnings
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from types import CodeType

_READS = {"LOAD_NAME", "LOAD_GLOBAL", "DELETE_NAME"}
_BINDS = {"STORE_NAME", "STORE_GLOBAL"}


@dataclass(frozen=True)
class Names:
    reads: set[str] = field(default_factory=set)
    late: set[str] = field(default_factory=set)  # what its functions read whenever they are called
    sets: set[str] = field(default_factory=set)  # what it binds, or plainly changes in place
    imports: dict[str, str] = field(
        default_factory=dict
    )  # for a name that is only imported, a line that does it
    generators: set[str] = field(default_factory=set)  # random generators, which any use changes


def globals_read(code: CodeType) -> Iterator[str]:
    """The global names that a function's code reads."""
    for instruction in dis.get_instructions(code):
        if instruction.opname in _READS:
            yield instruction.argval
        elif isinstance(instruction.argval, CodeType):
            yield from globals_read(instruction.argval)


@lru_cache(maxsize=1024)
def names_in(source: str) -> Names | None:
    """Return None if the source is not Python.

    >>> names = names_in("total = 0\\nfor row in table:\\n    total += row")
    >>> sorted(names.reads), sorted(names.sets)
    (['table'], ['row', 'total'])
    """
    try:
        with warnings.catch_warnings(action="ignore"):  # running it will give them
            tree = ast.parse(source)
            code = compile(tree, "", "exec")
    except (SyntaxError, ValueError):
        return None
    names, bound = Names(), Counter[str]()
    for instruction in dis.get_instructions(code):  # bytecode is in the order of evaluation
        value = instruction.argval
        if instruction.opname in _BINDS:
            names.sets.add(value)
            bound[value] += 1
        elif instruction.opname in _READS:
            names.reads.update({value} - names.sets)
        elif isinstance(value, CodeType):
            inner = set(globals_read(value))
            names.reads.update(inner - names.sets)
            if not value.co_name.endswith(("comp>", "<genexpr>")):
                names.late.update(inner)
    for node in ast.walk(tree):
        _note(node, names)
    names.imports.update((name, line) for name, line in _imports(tree) if bound[name] <= 1)
    return names


def _note(node: ast.AST, names: Names) -> None:
    match node:
        case ast.If() | ast.Try() | ast.While() | ast.Match():  # may leave a name as it was above
            inner = (part for part in ast.walk(node) if isinstance(part, ast.Name))
            names.reads.update(names.sets & {part.id for part in inner if isinstance(part.ctx, ast.Store)})
        case ast.Subscript(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
            names.sets.update(names.reads & {ast.unparse(node).replace("[", ".").split(".")[0]})
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), "append" | "extend" | "update" | "sort"))):
            names.sets.update(names.reads & {name})
        case ast.Assign([ast.Name(name)], ast.Call(ast.Attribute(attr="default_rng"))):
            names.generators.add(name)


def _imports(tree: ast.Module) -> Iterator[tuple[str, str]]:
    for node in tree.body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            start = f"from {node.module} import" if isinstance(node, ast.ImportFrom) else "import"
            for alias in node.names:
                yield alias.asname or alias.name.split(".")[0], f"{start} {ast.unparse(alias)}"
