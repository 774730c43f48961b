"""Say what is wrong with a cell's metadata. MyST-NB would only crash on it."""

# nbformat has no annotations.
# mypy: allow-untyped-calls

import json
import re
from collections.abc import Iterator
from typing import Any

from nbformat import ValidationError
from nbformat.v4 import new_code_cell


def metadata_mistakes(metadata: dict[Any, Any], cell: str) -> Iterator[tuple[int, str]]:
    """Yield each mistake, after the number of lines that are above it in the cell's text."""
    for key, value in metadata.items():
        if why := _mistake(key, value):
            found = re.search(rf"^[ \t]*:?{re.escape(str(key))} *:", cell, re.MULTILINE)
            yield cell.count("\n", 0, found.start() if found else 0), f"in the cell's metadata, {why}"


def _mistake(key: object, value: object) -> str:
    if not isinstance(key, str):
        return f"the key {key} is not text: quote it"
    try:
        json.dumps(value)
        new_code_cell(metadata={key: value})
    except (TypeError, ValueError):
        return f"`{key}` holds a date, or another value that a notebook cannot store: quote it"
    except ValidationError as error:
        if key == "tags":
            return "`tags` must be a list of different words, such as [remove-input, animation]"
        return f"`{key}` is not valid: {error.message}"
    if key == "load" and not (isinstance(value, str) and value):
        return "`load` must name a file"
    if key == "mystnb" and not _are_settings(value):
        return "`mystnb` must have the form {image: {alt: ...}, figure: {caption: ...}}"
    return ""


def _are_settings(value: object) -> bool:
    return isinstance(value, dict) and all(isinstance(value.get(k, {}), dict) for k in ("image", "figure"))
