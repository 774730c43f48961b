"""Read the .bib files with the parser that Sphinx will use, and name the line of what it cannot take."""

import re
from functools import lru_cache
from pathlib import Path

from pybtex.database.input.bibtex import LowLevelParser, Parser, UndefinedMacro
from pybtex.exceptions import PybtexError
from pybtex.scanner import PybtexSyntaxError
from pybtex.style.formatting.plain import Style

from attnbook.publishing._errors import Fault
from attnbook.publishing._guards._reading import FileError, line_at, read_utf8

_FIELD = re.compile(r"[\s,]*[\w-]+\s*=")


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
        except PybtexError as error:
            raise FileError(_fault(path, scanner, error)) from None
    return frozenset(works.data.entries.keys())


def _check_entry(kind: str, scanner: LowLevelParser) -> None:
    if _FIELD.match(scanner.text, scanner.pos):  # BibTeX would take the remaining fields for a comment
        raise PybtexSyntaxError("a } ends the entry before its last field", scanner)
    if not hasattr(Style, f"get_{kind.lower()}_template"):
        raise PybtexError(f"@{kind} is not a known type; use one such as @article, @inproceedings or @misc")


def _fault(path: Path, scanner: LowLevelParser, error: PybtexError) -> Fault:
    """A missing brace is noticed lines later, so point at the field that was being read, or at its entry."""
    start, problem = scanner.command_start, error.args[0]
    name = scanner.current_field_name if isinstance(error, PybtexSyntaxError) else None
    if isinstance(error, UndefinedMacro):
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
