"""Record that the two languages of some sections agree, as they now stand."""

from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path

from attnbook.language import LANGUAGES
from attnbook.publishing._errors import BuildError
from attnbook.publishing._guards._drift._record import (
    Pair,
    changed_languages,
    pair_of,
    read_record,
    record_file,
    record_folder,
    write_record,
)
from attnbook.publishing._guards._drift._sources import Section, page_names, sections, sources

_Book = dict[str, dict[str, Section]]  # by source, then by name


def confirm(book: Path, names: Sequence[str] | None = None) -> list[str]:
    """Confirm the named pages, tables and sections, or else all. Return the sections that needed it."""
    found = {source: sections(book, source) for source in sources(book)}
    chosen: dict[str, set[str]] = {}
    for name in found if names is None else names:
        for source, labels in _meant_by(name, book, found).items():
            chosen.setdefault(source, set()).update(labels)
    confirmed = []
    records: dict[str, dict[str, Pair]] = {}
    for source, labels in chosen.items():
        record = read_record(book, source)
        for name, section in found[source].items():
            if name in labels and changed_languages(record.get(name), section):
                _require_both_languages(name, section)
                record[name] = pair_of(section)
                confirmed.append(name)
        records[source] = {name: record[name] for name in found[source] if name in record}
    for source, record in records.items():  # only now, so that a refusal changes nothing
        write_record(book, source, record)
    _forget_deleted_sources(book)
    return confirmed


def _meant_by(name: str, book: Path, found: _Book) -> dict[str, set[str]]:
    """A page or table may also be given as its file, which a shell can complete."""
    for source in (name, Path(name).name.removesuffix(".md")):
        if source in found:
            return {source: set(found[source])}
    if holders := {source: {name} for source in found if name in found[source]}:
        return holders
    for language in LANGUAGES:
        if name in page_names(book, language):
            raise BuildError(f"{book / language / name}.md has no translation yet, so it cannot be confirmed")
    close = get_close_matches(name, [*found, *(label for labels in found.values() for label in labels)], n=1)
    hint = f"; did you mean {close[0]}?" if close else ""
    raise BuildError(f"{name!r} is not a page, table, section or entry of {book}{hint}")


def _require_both_languages(name: str, section: Section) -> None:
    if len(section) < len(LANGUAGES):
        [lines] = section.values()
        raise BuildError(f"{lines[0].place}: {name} has no translation yet, so it cannot be confirmed")


def _forget_deleted_sources(book: Path) -> None:
    present = set(sources(book)).union(*(page_names(book, language) for language in LANGUAGES))
    for file in set(record_folder(book).rglob("[!.]*.json")) - {record_file(book, name) for name in present}:
        file.unlink()
