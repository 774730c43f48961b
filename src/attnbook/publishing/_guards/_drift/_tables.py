"""What a translator answers for in a table of docs/data, entry by entry."""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from attnbook.language import LANGUAGES
from attnbook.publishing._errors import BuildError
from attnbook.publishing._guards._drift._text import Line, read
from attnbook.publishing._guards._reading import line_at


def table_entries(file: Path) -> dict[str, dict[str, list[Line]]]:
    """Return each language's lines for each entry, which is called ``term-query`` or ``symbol-d_v``."""
    text = read(file)
    try:
        table = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise BuildError(f"{file}: not valid TOML: {error}") from None
    found: dict[str, dict[str, list[Line]]] = {language: {} for language in LANGUAGES}
    for kind, entry, start in _entries(table, text):
        name = "-".join([kind, *re.findall(r"\w+", str(entry.get("id", entry.get("tex", ""))))])
        for field, sides in sorted(entry.items()):
            for language in LANGUAGES:
                if isinstance(sides, dict) and isinstance(sides.get(language), str):
                    number = _line_of(rf"{re.escape(field)} *(\. *{language} *)?=", text, start)
                    found[language].setdefault(name, []).extend(
                        Line(file, number, part) for part in f"{field}: {sides[language]}\n".split("\n")
                    )
    return found


def _entries(table: dict[str, Any], text: str) -> Iterator[tuple[str, dict[str, Any], int]]:
    """Yield each entry with its kind and its place in the text, which tomllib does not keep."""
    for kind, entries in table.items():
        headers = re.finditer(rf"^[ \t]*\[\[ *{re.escape(kind)} *\]\]", text, re.MULTILINE)
        starts = (header.start() for header in headers)
        if isinstance(entries, list):
            yield from ((kind, entry, next(starts, 0)) for entry in entries if isinstance(entry, dict))


def _line_of(key: str, text: str, start: int) -> int:
    found = re.compile(rf"^[ \t]*{key}", re.MULTILINE).search(text, start)
    return line_at(text, found.start() if found else start)
