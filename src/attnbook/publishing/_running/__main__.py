"""The process that builds one language. It ends with the build that started it, however that ends.

It imports Sphinx while the build checks the sources, then reads its job from standard input.
"""

import gc
import json
import os
import shutil
import signal
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from threading import Thread
from typing import TextIO

import psutil
from sphinx.application import builtin_extensions
from sphinx.cmd.build import build_main

from attnbook.publishing._fingerprint import files_under, installed, signature
from attnbook.publishing._locks import locked

_SLOW_IMPORTS = ("fontTools.subset", "myst_nb.sphinx_ext", "sphinx_book_theme", "sphinxcontrib.bibtex")


def _end_with_the_build(lifeline: TextIO) -> None:
    lifeline.read()  # until the build closes its end, or dies
    for kernel in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            kernel.kill()
    os._exit(1)


def _build(cache: Path, sources: str, arguments: list[str]) -> int:
    """Sphinx trusts its cache. So it gets one only as a finished run left it, from the same library."""
    doctrees, seal = cache / "doctrees", cache / "seal"

    def contents() -> bytes:
        return (installed() + sources + signature(files_under(doctrees))).encode()

    with locked(cache / "lock"):
        if doctrees.exists() and not (seal.exists() and seal.read_bytes() == contents()):
            shutil.rmtree(doctrees)
        seal.unlink(missing_ok=True)
        status = build_main(["--quiet", "--fail-on-warning", "--doctree-dir", str(doctrees), *arguments])
        if status != 2:  # a crash
            seal.write_bytes(contents())
    return status


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C stops the build, which stops us
    gc.disable()  # nearly all that a build makes lives to its end, so looking for garbage only costs time
    # On Windows a library can hang as it loads, while a thread waits on the real standard input.
    lifeline = os.fdopen(os.dup(0), encoding="ascii")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    # On a fresh machine matplotlib announces its font cache on stderr, which would fail the first page.
    import_module("matplotlib.font_manager")
    for module in (*builtin_extensions, *_SLOW_IMPORTS):
        import_module(module)
    if job := lifeline.readline():
        Thread(target=_end_with_the_build, args=[lifeline], daemon=True).start()
        cache, sources, arguments = json.loads(job)
        status = _build(Path(cache), sources, arguments)
        sys.stdout.flush()
        os._exit(status)  # freeing every node one by one would take a while


if __name__ == "__main__":
    main()
