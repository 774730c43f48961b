"""The guards that need only the pages' text. They run before any cell does."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from attnbook.language import LANGUAGES
from attnbook.publishing._errors import Fault
from attnbook.publishing._guards._decimals import typed_decimals
from attnbook.publishing._guards._parity import differences
from attnbook.publishing._outline import Piece, outline


def source_faults(book: Path, languages: Sequence[str], draft: Sequence[str] = ()) -> list[Fault]:
    """Check the languages being built, and compare each page with its twin even if that is not built."""
    outlines = {
        language: {
            page.relative_to(book / language): outline(page)
            for page in sorted((book / language).rglob("[!.]*.md"))
            if not draft or page.stem in draft
        }
        for language in LANGUAGES
    }
    faults: list[Fault] = []
    for language in languages:
        seen: dict[str, str] = {}
        for name, pieces in outlines[language].items():
            faults += _structure(book / language / name, pieces, seen)
            faults += typed_decimals(book / language / name, pieces)
    for name in sorted({name for pages in outlines.values() for name in pages}):
        versions = [(book / lang / name, pages[name]) for lang, pages in outlines.items() if name in pages]
        if len(versions) == len(LANGUAGES):
            faults += differences(*versions)
        elif not draft:  # an author drafts one language first
            absent = next(book / lang / name for lang, pages in outlines.items() if name not in pages)
            faults.append(Fault(versions[0][0], 1, f"languages differ in pages: there is no {absent}"))
    return sorted(set(faults))


def _structure(page: Path, pieces: list[Piece], labels_seen: dict[str, str]) -> Iterator[Fault]:
    for piece in pieces:
        if piece.kind == "heading" and not re.fullmatch(r"[a-z][a-z0-9]*(-[a-z0-9]+)*", piece.text):
            message = f"heading with no label of a-z, 0-9 and hyphens: put ({page.stem}-topic)= above it"
            yield Fault(page, piece.line, message)
        elif piece.kind == "unreadable":
            yield Fault(
                page, piece.line, f"the cell's metadata is not YAML (quote text that has ': '): {piece.text}"
            )
        elif piece.kind == "label":
            if piece.text in labels_seen:
                yield Fault(
                    page, piece.line, f"the label {piece.text} is taken, at {labels_seen[piece.text]}"
                )
            labels_seen[piece.text] = f"{page}:{piece.line}"
