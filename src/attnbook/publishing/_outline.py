"""Read a page's source, without running it, into the pieces that guards compare and count."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any, Literal

from docutils.parsers.rst.directives.misc import TestDirective
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from myst_parser.config.main import MdParserConfig
from myst_parser.parsers.directives import parse_directive_text
from myst_parser.parsers.mdit import create_md_parser

from attnbook.publishing._guards._reading import read_utf8
from attnbook.publishing._syntax._fences import as_it_looks, left_open, unseen_characters
from attnbook.publishing._syntax._includes import excerpt, included_file, table_cells
from attnbook.publishing._syntax._metadata import metadata_mistakes
from attnbook.publishing._syntax._rst import rst_prose

MYST_EXTENSIONS = {"attrs_inline", "colon_fence", "deflist", "dollarmath"}
SLIDE_MARKS = ("slide", "same-slide", "ask")

Kind = Literal[
    "heading",
    "label",
    "prose",
    "formula",
    "eval",
    "const",
    "code",
    "hidden code",
    "cell",
    "listing",
    "fold",
    "mark",
    "unreadable",
]

MARKDOWN = create_md_parser(MdParserConfig(enable_extensions=MYST_EXTENSIONS), RendererHTML)
_NOT_PROSE = re.compile(r"auto\w+|bibliography|code|code-block|moved|toctree")
_FILE_ARGUMENT = {"figure", "image"}
_LITERAL_ROLES = {"code", "file", "literal"}
_PYTHON = {"python", "python3", "py", "ipython3"}


@dataclass(frozen=True)
class Piece:
    """A heading's text is its label, or empty when it has none. An unreadable piece's text says why it is.

    Code is Python, and a listing is any other file that the page shows as it is. A cell's code is followed
    by a piece of the kind "cell", which lists its tags. A fold is the start or end of an aside.
    A mark starts a slide.
    """

    kind: Kind
    text: str
    line: int
    file: Path = Path()  # the page, or a file that it includes
    follows: bool = False  # the piece before it, in one run of text


@dataclass(frozen=True)
class _Inclusion:
    directive: str
    name: str
    options: str
    line: int
    code: Kind = "code"


class _AnyDirective(TestDirective):
    """MyST lets this class have any options."""

    optional_arguments = 0


def outline(page: Path) -> list[Piece]:
    """Return a page's pieces in reading order, with those of the files that it includes."""
    return list(_expanded(read_utf8(page), 1, [page]))


def _expanded(text: str, first_line: int, chain: list[Path]) -> Iterator[Piece]:
    """``chain`` leads from the page, through what it includes, to the file that holds ``text``."""
    for item in _parsed(text, first_line):
        yield from [replace(item, file=chain[-1])] if isinstance(item, Piece) else _included(item, chain)


def _included(inclusion: _Inclusion, chain: list[Path]) -> Iterator[Piece]:
    file = included_file(chain[0], inclusion.name)
    try:
        if not file.is_file():
            raise ValueError("there is no such file")
        text, line, language = excerpt(file, inclusion.directive, inclusion.options)
        if language == "myst" and file in map(Path.resolve, chain):
            raise ValueError(f"the files form a loop, {' -> '.join(each.name for each in [*chain, file])}")
    except (OSError, ValueError) as error:
        yield Piece("unreadable", f"cannot include {file}: {error}", inclusion.line, chain[-1])
        return
    if language == "myst":
        yield from _expanded(text, line, [*chain, file])
    elif language == "csv-table":
        yield from (replace(piece, file=file) for piece in _table(text, inclusion.options, line))
    elif language == "raw":
        yield replace(_html(text, line), file=file)
    else:
        yield Piece(inclusion.code if language in _PYTHON else "listing", text, line, file)


@cache  # by text alone, so it reads no file: an included one may have changed
def _parsed(text: str, first_line: int) -> tuple[Piece | _Inclusion, ...]:
    unseen = [Piece("unreadable", message, first_line + above) for above, message in unseen_characters(text)]
    return (*unseen, *_blocks(as_it_looks(text), first_line))


def _blocks(text: str, first_line: int) -> Iterator[Piece | _Inclusion]:
    line, label = first_line, ""
    for token in MARKDOWN.parse(text):
        if token.map:
            line = first_line + token.map[0]
        if token.type == "heading_open":
            yield Piece("heading", label, line)
        elif token.type == "myst_target":
            yield Piece("label", token.content, line)
        elif token.type == "myst_line_comment" and token.content.strip() in SLIDE_MARKS:
            yield from _marks(token.content, line)
        elif token.type == "inline":
            yield from _inlines(token.children or [], line)
        elif token.type.startswith("math_block"):
            yield Piece("formula", token.content, line)
            if token.info:
                yield Piece("label", token.info, line)
        elif token.type == "html_block":
            yield _html(token.content, line)
        elif token.type in ("fence", "colon_fence"):
            yield from _fence(token, line)
        label = token.content if token.type == "myst_target" else ""


def _marks(names: str, line: int) -> Iterator[Piece]:
    for name in names.split():
        if name not in SLIDE_MARKS:
            yield Piece("unreadable", f"{{.{name}}} is none of the marks {', '.join(SLIDE_MARKS)}", line)
        elif name != "same-slide":  # a language may need more lines than the other
            yield Piece("mark", name, line)


def _html(markup: str, line: int) -> Piece:
    alts = re.findall(r'\balt="([^"]*)"', markup)
    markup = markup.replace("<sup>", "^<sup>")
    text = re.sub(r"<(script|style|code|pre)\b.*?</\1>|<!--.*?-->|<[^>]*>", " ", markup, flags=re.DOTALL)
    return Piece("prose", " ".join([text, *alts]), line)


def _inlines(tokens: list[Token], line: int) -> Iterator[Piece]:
    in_address = follows = False
    marks: list[Piece] = []  # they come last, so as to interrupt no run of text
    for token in tokens:
        if token.type.endswith("break"):
            line += 1
        elif token.markup == "autolink":
            in_address, follows = not in_address, False
        elif token.type == "span_open":
            marks += _marks(str(token.attrs.get("class", "")), line)
        elif token.type == "image":
            yield from _inlines(token.children or [], line)
            follows = False
        elif token.content and not in_address:
            piece = _inline(token, line)
            if piece:
                yield replace(piece, follows=follows)
            follows = piece is not None
    yield from marks


def _inline(token: Token, line: int) -> Piece | None:
    role = token.meta.get("name")
    if token.type in ("text", "text_special"):
        return Piece("prose", token.content, line)
    if token.type == "html_inline":
        return _html(token.content, line)
    if token.type.startswith("math_inline") or role == "math":
        return Piece("formula", token.content, line)
    if role in ("eval", "const"):
        return Piece(role, token.content, line)
    if role in ("sup", "superscript"):
        return Piece("prose", f"^{token.content}", line)
    if token.type == "myst_role" and role not in _LITERAL_ROLES:
        return Piece("prose", token.content.partition("<")[0], line)
    return None


def _phrase(text: object, line: int) -> Iterator[Piece]:
    return _inlines(MARKDOWN.parseInline(str(text))[0].children or [], line)


def _table(rows: str, options: str, line: int) -> Iterator[Piece]:
    for above, cell in table_cells(rows, options):
        yield from _phrase(cell, line + above)


def _fence(token: Token, line: int) -> Iterator[Piece | _Inclusion]:
    if why := left_open(token, line):
        yield Piece("unreadable", why, line)
    elif token.info.strip().startswith("{code-cell}"):
        yield from _cell(token.content, line)
    elif directive := re.fullmatch(r"\{(.+?)\}\s*(.*)", token.info.strip()):
        yield from _directive(directive[1], directive[2], token.content, line)
    elif token.type == "colon_fence":
        yield from _blocks(token.content, line + 1)
    elif token.info.strip() in _PYTHON:
        yield Piece("code", token.content, line + 1)


def _cell(content: str, line: int) -> Iterator[Piece | _Inclusion]:
    parsed = parse_directive_text(_AnyDirective, "", content, validate_options=False)  # so, as YAML
    for warning in parsed.warnings:
        why = f"the cell's metadata is not YAML (quote text that has ': '): {warning.msg}"
        yield Piece("unreadable", why, line)
    if mistakes := list(metadata_mistakes(parsed.options, content)):
        yield from (Piece("unreadable", why, line + 1 + above) for above, why in mistakes)
        return
    yield from _options(parsed.options, line)
    tags = parsed.options.get("tags", [])
    kind: Kind = "hidden code" if {"remove-cell", "remove-input"} & set(tags) else "code"
    if load := parsed.options.get("load"):
        yield _Inclusion("code-cell", load, "", line, kind)
    else:
        yield Piece(kind, "\n".join(parsed.body), line + 1 + parsed.body_offset)
    yield Piece("cell", f"tags: [{', '.join(sorted(tags))}]", line)


def _directive(name: str, argument: str, content: str, line: int) -> Iterator[Piece | _Inclusion]:
    parsed = parse_directive_text(_AnyDirective, "", content)
    body, body_line = "\n".join(parsed.body), line + 1 + parsed.body_offset
    yield from _options(parsed.options, line)
    if name in ("aside-start", "aside-end"):
        yield Piece("fold", name, line)
    if name == "csv-table":
        yield from _phrase(argument, line)
        yield from _table(parsed.options.get("header", ""), content, line)
    if name in ("include", "literalinclude"):
        yield _Inclusion(name, argument, content, line)
    elif name in ("csv-table", "raw") and "file" in parsed.options:
        yield _Inclusion(name, parsed.options["file"], content, line)
    elif name == "csv-table":
        yield from _table(body, content, body_line)
    elif name == "eval-rst":
        yield Piece("prose", rst_prose(content), line + 1)
    elif name in ("code", "code-block") and argument in _PYTHON:
        yield Piece("code", body, body_line)
    elif name in ("source", "source-file"):
        yield Piece("code", argument, line)
    elif name == "eval":
        yield Piece("eval", argument, line)
    elif name == "math":
        yield Piece("formula", argument + body, line)
    elif name == "raw":
        yield _html(body, body_line)
    elif not _NOT_PROSE.fullmatch(name):
        if name not in _FILE_ARGUMENT:
            yield from _phrase(argument, line)
        yield from _blocks(body, body_line)


def _options(options: dict[str, Any], line: int) -> Iterator[Piece]:
    for key, value in options.items():
        if isinstance(value, dict):
            yield from _options(value, line)
        elif key in ("label", "name"):
            yield Piece("label", str(value), line)
        elif key in ("alt", "caption"):
            # A mark in a caption starts no slide: it chooses the line under the figure.
            yield from (piece for piece in _phrase(value, line) if piece.kind != "mark")
