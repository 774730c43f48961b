"""Run the guards that need only the sources, before any cell does."""

import sys
from collections.abc import Sequence
from pathlib import Path

from attnbook.publishing._errors import BuildError
from attnbook.publishing._fingerprint import pages_in
from attnbook.publishing._guards._drift import warn_of_drift
from attnbook.publishing._guards._shared_files import shared_faults
from attnbook.publishing._guards._sources import source_faults
from attnbook.publishing._outline import outline


def check_sources(book: Path, languages: Sequence[str], draft: Sequence[str]) -> set[Path]:
    """Stop the build on any fault. Return the files of the pages, with those that they include."""
    if faults := shared_faults(book, languages) + source_faults(book, languages, draft):
        print(*faults, sep="\n", file=sys.stderr)
        raise BuildError("the sources have faults, so no cell was run; the site is as it was")
    warn_of_drift(book, draft)
    pages = [page for code in languages for page in pages_in(book / code, draft)]
    return {piece.file for page in pages for piece in outline(page)}
