"""Read a TOML file whose strings may hold TeX."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

from attnbook.publishing._errors import Fault
from attnbook.publishing._guards._reading import FileError, line_at, read_utf8

# Comments and single-quoted strings are matched so that the quotes inside them are passed over.
_STRING = re.compile(
    r"#[^\n]*|'''.*?'{3,5}|'[^'\n]*'" r'|(?P<double>"""(?:\\.|[^\\])*?"{3,5}|"(?:\\.|[^"\\\n])*")', re.DOTALL
)
_ESCAPE = re.compile(r'\\(?:["\\]|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|[ \t]*\n|(?P<accident>[a-zA-Z]+|.))')


def read_toml(path: Path) -> dict[str, Any]:
    """Return the document, which callers share and must not change."""
    # Text pasted on a Mac may spell バ as two characters, and would then match no page's.
    return _parse(path, unicodedata.normalize("NFC", read_utf8(path)))


@lru_cache(maxsize=4)
def _parse(path: Path, text: str) -> dict[str, Any]:
    if faults := list(_accidental_escapes(path, text)):
        raise FileError(*faults)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        named = re.search(r"at line (\d+)", str(error))
        line = int(named[1]) if named else line_at(text, len(text.rstrip()))
        raise FileError(Fault(path, line, f"not valid TOML: {error}")) from None


def _accidental_escapes(path: Path, text: str) -> Iterator[Fault]:
    r"""TOML reads "\tau" as a tab and "au". Once it is parsed, that looks like a tab that was typed."""
    for string in _STRING.finditer(text):
        for escape in _ESCAPE.finditer(string["double"] or ""):
            if escape["accident"]:
                yield Fault(
                    path,
                    line_at(text, string.start() + escape.start()),
                    f"TOML takes the backslash of {escape[0]} for an escape between double quotes: "
                    "put the text in single quotes, or double the backslash",
                )
