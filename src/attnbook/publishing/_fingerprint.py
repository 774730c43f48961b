"""Which files a build starts from, and digests that tell whether they have changed."""

import hashlib
import re
import sys
import time
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

LIBRARY = Path(__file__).parents[1]
NOT_PAGES = ["[._]*", "**/[._]*"]  # for Sphinx: hidden files, and those that are only there to be included

_LITTER = re.compile(r"[.#].*|.*~")  # what editors and file managers leave beside a file


def files_under(folder: Path) -> list[Path]:
    """Return every file below a folder, in a fixed order."""
    return sorted(path for path in folder.rglob("*") if "__pycache__" not in path.parts and path.is_file())


def sources_under(folder: Path) -> list[Path]:
    """Return the files below a folder that an author wrote."""
    return [file for file in files_under(folder) if not _LITTER.fullmatch(file.name)]


def pages_in(folder: Path, draft: Sequence[str] = ()) -> list[Path]:
    """Return the pages of one language, or those that it has of a draft."""
    named = {folder / f"{name}.md" for name in draft}
    files = sorted(file for file in folder.rglob("*.md") if file in named or not draft)
    return [file for file in files if not any(part[0] in "._" for part in file.relative_to(folder).parts)]


def shared_sources(book: Path) -> list[Path]:
    """Return what any page can draw on: the library, the settings and the data."""
    library = [file for file in sources_under(LIBRARY) if not file.is_relative_to(LIBRARY / "_book")]
    return [*library, book / "conf.py", *sources_under(book / "data")]


def digest(files: Iterable[Path], *facts: object) -> str:
    """Return a digest of the files' names and contents, and of any further facts."""
    contents = [(str(file), hashlib.sha256(file.read_bytes()).hexdigest()) for file in files]
    return hashlib.sha256(repr((contents, facts)).encode()).hexdigest()


@cache
def installed() -> str:
    """Return a digest of the versions of Python and its packages."""
    packages = {record.name for folder in sys.path for record in Path(folder).glob("*.dist-info")}
    return digest([], sys.version, sorted(packages))


def last_touched(file: Path) -> tuple[int, int]:
    """Return a file's dates of change. A copy can put the first one back, but not the second."""
    status = file.stat()
    return status.st_mtime_ns, status.st_ctime_ns


def touched_since(start: int, files: Iterable[Path]) -> bool:
    """Return whether any was written or deleted after this ``time.time_ns()``."""
    dates = [date for file in files for date in (last_touched(file) if file.exists() else [start])]
    return any(start <= date <= time.time_ns() for date in dates)  # a date in the future says nothing


def signature(files: Iterable[Path]) -> str:
    """Return a digest that any writing to the files changes, even an edit that was then undone."""
    return digest([], [(str(file), file.stat().st_size, last_touched(file)) for file in files])
