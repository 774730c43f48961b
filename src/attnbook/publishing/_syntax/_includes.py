"""Read the part of a file that {include}, {literalinclude} or a cell's `load` puts into a page."""

from pathlib import Path
from typing import Any, NamedTuple

from docutils.parsers.rst.directives.misc import Include
from myst_parser.parsers.directives import parse_directive_text
from sphinx.config import Config
from sphinx.directives.code import LiteralInclude, LiteralIncludeReader

from attnbook.language import LANGUAGES
from attnbook.publishing._errors import locate


class Excerpt(NamedTuple):
    text: str
    line: int
    language: str  # "myst" if it is read as part of the page; otherwise it is shown as code in this language


def included_file(page: Path, name: str) -> Path:
    """As in Sphinx, a path starts at the page, even in an included file, and / is the language's folder."""
    root = next((folder for folder in page.parents if folder.name in LANGUAGES), page.parent)
    return ((root if name.startswith("/") else page.parent) / name.lstrip("/")).resolve()


def excerpt(file: Path, directive: str, content: str) -> Excerpt:
    """``content`` holds the directive's options. Raises OSError or ValueError if there is no such excerpt."""
    if directive == "code-cell":
        return Excerpt(file.read_text(encoding="utf-8-sig"), 1, "python")
    by_name = "python" if file.suffix == ".py" else "text"
    if directive == "include":
        options = parse_directive_text(Include, file.name, content).options
        shown = "literal" in options or "code" in options
        return Excerpt(*_cut(file, options), (options.get("code") or by_name) if shown else "myst")
    options = parse_directive_text(LiteralInclude, file.name, content).options
    options.pop("diff", None)  # the newer file stands for the two
    text, _ = LiteralIncludeReader(file, options, Config()).read()
    return Excerpt(text, locate(file, 1, text), options.get("language", by_name))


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
