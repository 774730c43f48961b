"""Parse the library's modules. The site lists their source, even that of one which no page imports."""

import ast
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from attnbook.publishing._errors import Fault
from attnbook.publishing._guards._reading import FileError, read_utf8


@cache  # the search for messages needs many of the same modules
def _parsed(text: str, module: Path) -> ast.Module:
    return ast.parse(text, module)


def library_modules(library: Path) -> Iterator[Path]:
    """Yield all but the book's own files and the builder, which is already running."""
    for module in library.rglob("[!.#]*.py"):
        if module.relative_to(library).parts[0] not in ("_book", "publishing"):
            yield module


def read_python(module: Path) -> ast.Module:
    try:
        return _parsed(read_utf8(module), module)
    except SyntaxError as error:
        raise FileError(Fault(module, error.lineno or 1, f"not valid Python: {error.msg}")) from None
