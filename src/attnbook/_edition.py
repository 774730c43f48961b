"""Tell one copy of the library from another, which its version number does not.

The first cell of every downloaded notebook calls ``edition``, so that name must stay.
"""

import hashlib
import re
from pathlib import Path

_FOLDER = Path(__file__).parent
_ONLY_FOR_THE_SITE = {"_book", "_browser", "cli.py", "publishing"}
_LITTER = re.compile(r"[.#].*|.*~|__pycache__")


def library_files() -> dict[str, bytes]:
    """Return all that a notebook can use, by its path within the package."""
    paths = (file.relative_to(_FOLDER) for file in _FOLDER.rglob("*") if file.is_file())
    return {
        path.as_posix(): (_FOLDER / path).read_bytes()
        for path in paths
        if path.parts[0] not in _ONLY_FOR_THE_SITE and not any(map(_LITTER.fullmatch, path.parts))
    }


def edition() -> str:
    """Return a digest of those files. It is the same in a checkout and once they are installed."""
    digests = sorted((name, hashlib.sha256(data).hexdigest()) for name, data in library_files().items())
    return hashlib.sha256(repr(digests).encode()).hexdigest()[:12]
