"""The pairs of texts that were last confirmed to agree, in docs/confirmed.

A source has one file and a sentence one line, and nothing in a file depends on the whole page. So git shows
what was confirmed, and merges the work of authors who confirmed different sections.
"""

import json
import os
from pathlib import Path
from typing import Any

from attnbook.language import LANGUAGES
from attnbook.publishing._errors import BuildError
from attnbook.publishing._guards._drift._sources import Section
from attnbook.publishing._guards._drift._text import joined, read, sentences, words

_FORMAT = 1

Pair = dict[str, list[str]]  # each language's sentences


def record_folder(book: Path) -> Path:
    return book / "confirmed"


def record_file(book: Path, source: str) -> Path:
    return record_folder(book) / f"{source}.json"


def pair_of(section: Section) -> Pair:
    return {language: sentences(joined(section.get(language, []))) for language in LANGUAGES}


def changed_languages(confirmed: Pair | None, section: Section) -> list[str]:
    if confirmed is None:
        return list(LANGUAGES)
    return [
        language
        for language, now in pair_of(section).items()
        # Comparing sentences is quicker, and nearly always enough.
        if now != confirmed[language] and words(" ".join(now)) != words(" ".join(confirmed[language]))
    ]


def read_record(book: Path, source: str) -> dict[str, Pair]:
    file = record_file(book, source)
    if not file.exists():
        return {}
    remedy = f"restore it, or delete it, compare the languages and run `attnbook confirm {source}`"
    try:
        record = json.loads(read(file))
    except json.JSONDecodeError as error:
        raise BuildError(
            f"{file}:{error.lineno}: the record is not JSON (a merge conflict?); {remedy}"
        ) from None
    match record:
        case {"format": int(version)} if version > _FORMAT:
            raise BuildError(f"{file}:1: the record has format {version}, which needs a later attnbook")
        case {"format": 1, "sections": dict(pairs)} if all(map(_is_pair, pairs.values())):
            return pairs
    raise BuildError(f"{file}:1: the record is damaged; {remedy}")


def _is_pair(pair: Any) -> bool:
    return isinstance(pair, dict) and all(
        isinstance(side, list) and all(isinstance(sentence, str) for sentence in side)
        for side in map(pair.get, LANGUAGES)
    )


def write_record(book: Path, source: str, pairs: dict[str, Pair]) -> None:
    file = record_file(book, source)
    file.parent.mkdir(parents=True, exist_ok=True)
    text = json.dumps({"format": _FORMAT, "sections": pairs}, ensure_ascii=False, indent=1)
    partial = file.with_name(f".{file.name}.{os.getpid()}")
    try:
        partial.write_text(text + "\n", encoding="utf-8", newline="\n")
        partial.replace(file)
    finally:
        partial.unlink(missing_ok=True)
