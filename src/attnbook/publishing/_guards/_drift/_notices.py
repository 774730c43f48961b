"""List the sections that have changed since their languages were confirmed to agree."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from attnbook.language import LANGUAGES
from attnbook.publishing._errors import BuildError
from attnbook.publishing._guards._drift._changes import changes
from attnbook.publishing._guards._drift._record import Pair, changed_languages, read_record, record_folder
from attnbook.publishing._guards._drift._sources import Section, sections, sources

REMEDY = "make the languages agree, then run `attnbook confirm NAME` with a section's name or its page's"

_NAMES = {"en": "English", "ja": "Japanese"}
_PASSAGES_SHOWN = 5


def warn_of_drift(book: Path, draft: Sequence[str] = ()) -> None:
    """Print the notices of a book that keeps a record. A draft hears only of its own pages."""
    if record_folder(book).is_dir() and (notices := drift_notices(book, draft)):
        print(*notices, f"warning: {REMEDY}", sep="\n", file=sys.stderr, flush=True)


def drift_notices(book: Path, only: Sequence[str] = ()) -> list[str]:
    """Return a notice for each section that is new or changed, and for each file that cannot be read."""
    notices = []
    for source in sources(book):
        if only and source not in only:
            continue
        try:
            record = read_record(book, source)
            for name, section in sections(book, source).items():
                if changed := changed_languages(record.get(name), section):
                    notices.append("\n".join(_notice(name, section, record.get(name), changed)))
        except BuildError as error:
            notices.append(str(error))
    return notices


def _notice(name: str, section: Section, confirmed: Pair | None, changed: list[str]) -> Iterator[str]:
    places = [section[language][0].place for language in (*changed, *LANGUAGES) if language in section]
    here, there = places[0], next((place for place in places if place != places[0]), places[0])
    if len(section) < len(LANGUAGES):
        yield f"{here}: {name} is in {_NAMES[next(iter(section))]} only"
    elif confirmed is None:
        yield f"{here}: {name} is new, and not yet confirmed; compare {there}"
    else:
        which = "both languages" if len(changed) > 1 else f"{_NAMES[changed[0]]} only"
        yield f"{here}: {name} changed in {which}; compare {there}"
        for language in changed:
            passages = list(changes(" ".join(confirmed[language]), section[language]))
            yield from (f"    {line.place}: {excerpt}" for line, excerpt in passages[:_PASSAGES_SHOWN])
            if len(passages) > _PASSAGES_SHOWN:
                yield f"    and {len(passages) - _PASSAGES_SHOWN} more in {_NAMES[language]}"
