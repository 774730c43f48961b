"""The guards that need only the pages' text. They run before any cell does."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from attnbook.language import LANGUAGES
from attnbook.publishing._errors import Fault
from attnbook.publishing._fingerprint import pages_in
from attnbook.publishing._guards._parity import Page, differences
from attnbook.publishing._guards._results import typed_results
from attnbook.publishing._outline import Piece, outline


def source_faults(book: Path, languages: Sequence[str], draft: Sequence[str] = ()) -> list[Fault]:
    """Check the languages being built, and compare each page with the other language's, built or not."""
    outlines = {
        language: {
            page.relative_to(book / language): outline(page) for page in pages_in(book / language, draft)
        }
        for language in LANGUAGES
    }
    faults: list[Fault] = []
    for language in languages:
        seen: dict[str, str] = {}
        for name, pieces in outlines[language].items():
            faults += _structure(book / language / name, pieces, seen)
            faults += typed_results(pieces)
    for name in sorted({name for pages in outlines.values() for name in pages}):
        versions = [(book / lang / name, pages[name]) for lang, pages in outlines.items() if name in pages]
        if len(versions) == len(LANGUAGES):
            built = [book / language / name for language in languages]
            faults += _unreadable(versions, built) or differences(*versions)
        elif not draft:  # an author drafts one language first
            absent = next(book / lang / name for lang, pages in outlines.items() if name not in pages)
            faults.append(Fault(versions[0][0], 1, f"languages differ in pages: there is no {absent}"))
    return sorted(set(faults))


def _unreadable(versions: list[Page], built: list[Path]) -> list[Fault]:
    """Comparing such a page would only echo its fault, so the fault is named, whichever language has it."""
    for _, pieces in sorted(versions, key=lambda version: version[0] not in built):
        if found := [Fault(p.file, p.line, p.text) for p in pieces if p.kind == "unreadable"]:
            return found
    return []


def _structure(page: Path, pieces: list[Piece], labels_seen: dict[str, str]) -> Iterator[Fault]:
    for piece in pieces:
        if piece.kind == "heading" and not re.fullmatch(r"[a-z][a-z0-9]*(-[a-z0-9]+)*", piece.text):
            message = f"heading with no label of a-z, 0-9 and hyphens: put ({page.stem}-topic)= above it"
            yield Fault(piece.file, piece.line, message)
        elif piece.kind == "unreadable":
            yield Fault(piece.file, piece.line, piece.text)
        elif piece.kind == "label":
            place = f"{piece.file.resolve()}:{piece.line}"
            if labels_seen.get(piece.text) == place:
                why = "its file is included twice, or is a page too (a name that starts with _ is not)"
                yield Fault(piece.file, piece.line, f"the label {piece.text} is taken: {why}")
            elif piece.text in labels_seen:
                message = f"the label {piece.text} is taken, at {labels_seen[piece.text]}"
                yield Fault(piece.file, piece.line, message)
            labels_seen[piece.text] = place
