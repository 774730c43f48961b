"""Read the .bib files with the parser that Sphinx will use, and name the line of what it cannot take."""

import re
from functools import lru_cache
from pathlib import Path

from pybtex.bibtex.utils import split_tex_string
from pybtex.database import Person
from pybtex.database.input.bibtex import LowLevelParser, Parser, UndefinedMacro
from pybtex.exceptions import PybtexError
from pybtex.richtext import Text
from pybtex.scanner import PybtexSyntaxError
from pybtex.style.formatting.plain import Style

from attnbook.publishing._errors import Fault
from attnbook.publishing._guards._reading import FileError, line_at, read_utf8

_FIELD = re.compile(r"[\s,]*[\w-]+\s*=")
_COMMENT = re.compile(r"(?<!\\)(\\\\)*%")
# What the style prints as LaTeX. It takes url, doi and eprint as they are, and never reads one like abstract.
_LATEX_FIELDS = {
    "address", "author", "booktitle", "chapter", "edition", "editor", "howpublished", "institution", "isbn",
    "journal", "month", "note", "number", "organization", "pages", "publisher", "school", "series", "title",
    "type", "urldate", "volume", "year",
}  # fmt: skip


class _FieldError(Exception):
    def __init__(self, field: str, problem: str) -> None:
        super().__init__(problem)
        self.field = field


def work_keys(folder: Path) -> frozenset[str]:
    """Return the keys of the works that can be cited. A hidden file, such as macOS's ._NAME, is not read."""
    return _keys(tuple((path, read_utf8(path)) for path in sorted(folder.glob("[!.]*.bib"))))


@lru_cache(maxsize=1)
def _keys(files: tuple[tuple[Path, str], ...]) -> frozenset[str]:
    works = Parser()
    for path, text in files:
        scanner = LowLevelParser(text, macros=works.macros)
        try:
            for kind, content in scanner:
                if kind.lower() not in ("string", "preamble"):
                    works.process_entry(kind, *content)
                    _check_entry(kind, scanner)
                    for name, parts in scanner.current_fields:
                        _check_latex(name, "".join(parts))
        except (PybtexError, _FieldError) as error:
            raise FileError(_fault(path, scanner, error)) from None
    return frozenset(works.data.entries.keys())


def _check_entry(kind: str, scanner: LowLevelParser) -> None:
    if _FIELD.match(scanner.text, scanner.pos):  # BibTeX would take the remaining fields for a comment
        raise PybtexSyntaxError("a } ends the entry before its last field", scanner)
    if not hasattr(Style, f"get_{kind.lower()}_template"):
        raise PybtexError(f"@{kind} is not a known type; use one such as @article, @inproceedings or @misc")


def _check_latex(field: str, value: str) -> None:
    if field.lower() not in _LATEX_FIELDS:
        return
    if _COMMENT.search(value):
        raise _FieldError(field, r"LaTeX drops what follows a %; write \%, or put an address in url")
    if "\\" in value:  # decoding is slow, and cannot fail without one
        try:
            for piece in split_tex_string(value) if field.lower() in Person.valid_roles else [value.strip()]:
                Text.from_latex(piece)  # a name is decoded word by word
        except (PybtexError, UnicodeError):
            raise _FieldError(field, "not valid LaTeX; check what follows each backslash") from None


def _fault(path: Path, scanner: LowLevelParser, error: Exception) -> Fault:
    """A missing brace is noticed lines later, so point at the field that was being read, or at its entry."""
    start, problem = scanner.command_start, error.args[0]
    name = scanner.current_field_name if isinstance(error, PybtexSyntaxError) else None
    if isinstance(error, _FieldError):
        name = error.field
    elif isinstance(error, UndefinedMacro):
        problem = f"{problem} is not a @string; put the value in braces"
    elif isinstance(error, PybtexSyntaxError):
        problem += "; check the braces and commas"
    if name and name.startswith("@"):
        problem = "no } closes it before the next entry"
    elif name:
        field = re.compile(rf"(?<![\w-]){re.escape(name)}\s*=").search(scanner.text, start, scanner.pos)
        start, problem = field.start() if field else start, f"field {name}: {problem}"
    entry = f"entry {scanner.current_entry_key}" if scanner.current_entry_key else "an @ starts an entry"
    return Fault(path, line_at(scanner.text, start), f"{entry}: {problem}")
