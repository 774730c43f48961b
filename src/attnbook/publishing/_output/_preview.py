"""Build the book again whenever a source changes, and show it in the browser. `nox -s live` runs this."""

import argparse
import os
import signal
import subprocess
import sys
import webbrowser
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from uuid import uuid4

from watchfiles import Change, DefaultFilter, watch

from attnbook.language import LANGUAGES
from attnbook.publishing._errors import BuildError
from attnbook.publishing._fingerprint import LIBRARY
from attnbook.publishing._output._page_names import page_name
from attnbook.publishing._output._places import book_sources
from attnbook.publishing._output._reloading import Status, serving

_BUILD = [sys.executable, "-P", "-c", "from attnbook.cli import main; raise SystemExit(main())", "build"]


class _Sources(DefaultFilter):
    """Leaves out what editors put beside a file while it is open, or while they save it."""

    ignore_entity_patterns = (
        *DefaultFilter.ignore_entity_patterns,
        r"^[.#]",
        r"^\d+$",
        r"\.(bak|crswap|tmp)\b",
    )

    def __call__(self, change: Change, path: str) -> bool:
        folder_touched = change == Change.modified and Path(path).is_dir()  # as by a swap file in it
        return super().__call__(change, path) and not folder_touched


def _edits(book: Path) -> Iterator[None]:
    """Yield at once, and then after each edit. One made while the caller is busy is held until it asks."""
    sources = _Sources(ignore_paths=[book / "_build", book / "manual"])
    # Watching starts only when the first batch is asked for, so that one has to time out.
    batches = watch(book, LIBRARY, watch_filter=sources, rust_timeout=200, yield_on_timeout=True)
    for number, changes in enumerate(batches):
        if changes or number == 0:
            yield


def _build(arguments: Sequence[str]) -> str:
    """Return all that a build printed, if it fails. A new process sees the library as it now is."""
    printed = ""
    with subprocess.Popen(
        [*_BUILD, *arguments],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        env=os.environ | {"NO_COLOR": "1", "PYTHONUNBUFFERED": "1", "PYTHONUTF8": "1"},
        process_group=0,  # Ctrl+C on top of our signal would interrupt it again, while it stops its workers
    ) as process:
        try:
            for line in process.stdout or ():
                if not line.startswith("Open file:"):
                    print(line, end="", flush=True)
                    printed += line
            return "" if process.wait() == 0 else printed or f"The build ended with {process.returncode}."
        finally:
            process.terminate()
            process.wait()


def _preview(book: Path, language: str, pages: Sequence[str], port: int, *, browser: bool) -> None:
    shown = pages or ["index"]
    for page in (book / language / f"{name}.md" for name in shown):
        if not page.is_file():
            raise BuildError(f"there is no page {page}")
    arguments = [f"--source={book}", f"--lang={language}", *(f"--page={name}" for name in pages)]
    status = Status()
    with TemporaryDirectory(prefix="preview-") as site, serving(Path(site), port, status) as root:
        address = f"{root}/{language}/{shown[0]}.html"
        print(f"Open {address} (Ctrl+C stops)", flush=True)
        if browser:
            Thread(target=webbrowser.open, args=[address], daemon=True).start()
        for _ in _edits(book):
            print("Building...", flush=True)
            status.building = True
            status.faults = _build([*arguments, f"--out={site}"])
            status.building = False
            if not status.faults:
                status.version = uuid4().hex
            print("Failed. Save a file to try again." if status.faults else f"Built {address}", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(prog="nox -s live --", description="Show the book as you write it.")
    parser.add_argument("pages", nargs="*", metavar="PAGE", help="a page to draft (default: the whole book)")
    parser.add_argument("--lang", choices=LANGUAGES, default="en", help="default: en; `ja` alone will do")
    parser.add_argument("--port", type=int, default=8000, help="default: 8000; 0 takes any free port")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    options = parser.parse_intermixed_args()
    language = next((word for word in options.pages if word in LANGUAGES), options.lang)
    pages = [page_name(word) for word in options.pages if word not in LANGUAGES]
    for ending in signal.Signals:
        if ending.name in ("SIGTERM", "SIGHUP"):  # `kill` and a closed terminal should stop the build too
            signal.signal(ending, signal.default_int_handler)
    try:
        _preview(book_sources(), language, pages, options.port, browser=not options.no_browser)
    except (BuildError, OSError) as error:
        print(f"attnbook: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        pass  # the usual way to end
    return 0


if __name__ == "__main__":
    raise SystemExit(main())
