"""Read the part of a file that an include, a directive's `file` or a cell's `load` puts into a page."""

import csv
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from docutils.parsers.rst.directives.misc import Include
from docutils.parsers.rst.directives.tables import CSVTable
from myst_parser.parsers.directives import parse_directive_text
from sphinx.config import Config
from sphinx.directives.code import LiteralInclude, LiteralIncludeReader
from sphinx.errors import PycodeError

from attnbook.language import LANGUAGES
from attnbook.publishing._errors import locate


class Excerpt(NamedTuple):
    text: str
    line: int
    language: str  # "myst", "csv-table" or "raw" for part of the page; otherwise it is shown as code in this


def included_file(page: Path, name: str) -> Path:
    """As in Sphinx, a path starts at the page, even in an included file, and / is the language's folder."""
    root = next((folder for folder in page.parents if folder.name in LANGUAGES), page.parent)
    return ((root if name.startswith("/") else page.parent) / name.lstrip("/")).resolve()


def excerpt(file: Path, directive: str, content: str) -> Excerpt:
    """``content`` holds the directive's options. Raises OSError or ValueError if there is no such excerpt."""
    if directive == "code-cell":
        return Excerpt(file.read_text(encoding="utf-8-sig"), 1, "python")
    if directive in ("csv-table", "raw"):
        options = parse_directive_text(CSVTable, "", content).options  # both name their encoding alike
        return Excerpt(*_cut(file, options), directive)
    by_name = "python" if file.suffix == ".py" else "text"
    if directive == "include":
        options = parse_directive_text(Include, file.name, content).options
        shown = "literal" in options or "code" in options
        return Excerpt(*_cut(file, options), (options.get("code") or by_name) if shown else "myst")
    options = parse_directive_text(LiteralInclude, file.name, content).options
    options.pop("diff", None)  # the newer file stands for the two
    try:
        text, _ = LiteralIncludeReader(file, options, Config()).read()
    except PycodeError as error:
        raise ValueError(f"it is not valid Python: {error.__cause__}") from None
    return Excerpt(text, locate(file, 1, text), options.get("language", by_name))


def table_cells(rows: str, content: str) -> Iterator[tuple[int, str]]:
    """Yield each cell of a {csv-table}, after the number of lines that are above its row."""
    dialect = CSVTable.DocutilsDialect(parse_directive_text(CSVTable, "", content).options)
    reader, above = csv.reader(rows.splitlines(keepends=True), dialect, strict=False), 0
    for row in reader:
        yield from ((above, cell) for cell in row)
        above = reader.line_num


def _cut(file: Path, options: dict[str, Any]) -> tuple[str, int]:
    """MyST does the same, but only as it renders."""
    lines = file.read_text(encoding=options.get("encoding", "utf-8-sig")).splitlines()
    start, end, _ = slice(options.get("start-line"), options.get("end-line")).indices(len(lines))
    text = "\n".join(lines[start:end])
    if mark := options.get("start-after"):
        skipped, text = _split(text, mark)
        start += (skipped + mark).count("\n")
    if mark := options.get("end-before"):
        text, _ = _split(text, mark)
    return text, start + 1


def _split(text: str, mark: str) -> tuple[str, str]:
    before, found, after = text.partition(mark)
    if not found:
        raise ValueError(f"it does not hold {mark!r}")
    return before, after
