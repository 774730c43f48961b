"""The build's side of a worker, which is the process that builds one language."""

import json
import os
import subprocess
import sys
from contextlib import suppress
from importlib.util import cache_from_source
from pathlib import Path

from attnbook.publishing._fingerprint import LIBRARY, last_touched, shared_sources, signature

_THREADS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")
# One thread each: a core a language is faster, and sums then come out the same on every build.
_VARIABLES = dict.fromkeys(_THREADS, "1") | {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1"}


class Worker(subprocess.Popen[bytes]):
    """Leaving its ``with`` block closes its standard input, which ends it."""

    def __init__(self, book: Path) -> None:
        self._sources = signature(shared_sources(book))  # as they were before it imported any
        command = [sys.executable, "-P", "-m", __package__]
        super().__init__(command, stdin=subprocess.PIPE, bufsize=0, env=os.environ | _VARIABLES)

    def begin(self, cache: Path, arguments: list[str]) -> None:
        """Have it run Sphinx with these arguments, and keep what it read in this folder."""
        assert self.stdin is not None
        self.stdin.write(json.dumps([str(cache), self._sources, arguments]).encode() + b"\n")


def discard_stale_bytecode() -> None:
    """Python would use it after an edit that kept the file's size and, to the second, its date."""
    for source in LIBRARY.rglob("*.py"):
        bytecode = Path(cache_from_source(str(source)))
        with suppress(OSError):  # there is none, or the library is read-only
            if max(last_touched(source)) >= bytecode.stat().st_mtime_ns:
                bytecode.unlink()
