"""Read a table of docs/data, and say in an author's terms what is wrong with it."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, Generic, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, StringConstraints, ValidationError
from pydantic_core import ErrorDetails

from attnbook.language import get_language
from attnbook.publishing._errors import Fault
from attnbook.publishing._guards._bibliography import work_keys
from attnbook.publishing._guards._reading import FileError, read_utf8
from attnbook.publishing._guards._toml import read_toml

_T = TypeVar("_T")
_Table = TypeVar("_Table", bound="Table")

Id = Annotated[str, StringConstraints(pattern=r"^[a-z][a-z0-9]*(-[a-z0-9]+)*$")]
Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]

_PLAINER = {
    "missing": "is missing",
    "extra_forbidden": "is not a known key; is it misspelt?",
    "string_too_short": "is empty",
    "too_short": "is empty",
    "string_pattern_mismatch": "must be lower-case ASCII words joined by hyphens",
    "model_type": "must be a table of keys, such as en and ja",
}


class Record(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True)


class Table(Record):
    format: Literal[1]


class Bilingual(Record, Generic[_T]):
    en: _T
    ja: _T

    @property
    def here(self) -> _T:
        """The side in the page's language."""
        return self.ja if get_language() == "ja" else self.en


def _describe(error: ErrorDetails, document: dict[str, Any]) -> str:
    path, where = list(error["loc"]), []
    if len(path) > 1 and isinstance(path[1], int):
        entry = document[str(path[0])][path[1]]
        name = entry.get("id") if isinstance(entry, dict) else None
        where.append(f"{path[0]} {name!r}" if name else f"{path[0]} number {path[1] + 1}")
        path = path[2:]
    if path:
        where.append("field " + ".".join(part for part in path if isinstance(part, str)))
    if error["type"] == "value_error":
        problem = str(error["ctx"]["error"])
    else:
        problem = _PLAINER.get(error["type"], f"{error['msg']}, got {error['input']!r}")
    return f"{', '.join(where)}: {problem}" if where else problem


def _line(text: str, place: Sequence[str | int]) -> int:
    """The line that sets a field, such as ("term", 2, "name", "ja"), or else the nearest that holds it."""
    lines = [re.sub(r"""[\s"']""", "", line) for line in text.split("\n")]
    headers = [number for number, line in enumerate(lines) if line.startswith(f"[[{place[0]}]]")]
    start, end = 0, len(lines)
    if len(place) > 1 and isinstance(place[1], int) and place[1] < len(headers):
        start, end = [*headers, end][place[1] : place[1] + 2]
        place = place[2:]
    keys = [key for key in place if isinstance(key, str)]
    for length in range(len(keys), 0, -1):
        setting = re.compile(rf"\[*{re.escape('.'.join(keys[:length]))}[.=\]]")
        for number in range(start, end):
            if setting.match(lines[number]):
                return number + 1
    return start + 1


def _duplicates(path: Path, text: str, table: Table) -> Iterator[Fault]:
    for kind, entries in table:
        ids = [entry.id for entry in entries if hasattr(entry, "id")] if isinstance(entries, list) else []
        for number, name in enumerate(ids):
            if name in ids[:number]:
                line = _line(text, (kind, number, "id"))
                yield Fault(path, line, f"{kind} {name!r}, field id: is a duplicate")


@lru_cache(maxsize=4)  # every role and directive asks again
def _validated(path: Path, text: str, model: type[Table], works: frozenset[str]) -> Table:
    document = read_toml(path) or {"format": 1}
    try:
        table = model.model_validate(document, context={"works": works})
    except ValidationError as error:
        errors = [each for each in error.errors() if each["loc"] == ("format",)] or error.errors()
        faults = [Fault(path, _line(text, each["loc"]), _describe(each, document)) for each in errors]
        raise FileError(*faults) from None
    if faults := list(_duplicates(path, text, table)):
        raise FileError(*faults)
    return table


def read_table(path: Path, model: type[_Table]) -> _Table:
    """Return the validated table. A book that has no such file, or an empty one, has an empty table."""
    if not path.exists():
        return model(format=1)
    table = _validated(path, read_utf8(path), model, work_keys(path.parent))
    assert isinstance(table, model)
    return table
