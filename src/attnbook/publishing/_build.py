"""Build the languages side by side, and publish them only if all succeed.

Only what pages computed is cached. The HTML is written afresh whenever any input changes, so menus, numbers,
links and the search index are never stale.
"""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

from attnbook.language import LANGUAGES
from attnbook.publishing._errors import BuildError
from attnbook.publishing._fingerprint import digest, files_under, shared_inputs
from attnbook.publishing._guards._sources import source_faults
from attnbook.publishing._live._shipping import ship_python
from attnbook.publishing._output._folder import Output
from attnbook.publishing._output._origin import commit_of
from attnbook.publishing._output._places import cache_folder
from attnbook.publishing._site import write_root

_THREADS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")
# One thread each: a core a language is faster, and sums then come out the same on every build.
_VARIABLES = dict.fromkeys(_THREADS, "1") | {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1"}


def build(
    book: Path,
    out: Path,
    languages: Sequence[str],
    *,
    pages: Sequence[str] = (),
    base_url: str | None = None,
    repo_url: str | None = None,
) -> None:
    """Build the book whose conf.py is in ``book`` into ``out``. Given ``pages``, build a draft of those."""
    output = Output(out, draft=bool(pages))
    output.refuse_to_overwrite(["index.html", *(f"{language}/index.html" for language in languages)])
    _check_sources(book, languages, pages)
    shared = {"attnbook_draft": ",".join(pages)}
    if repo_url:
        shared |= {"attnbook_repository": repo_url, "attnbook_commit": commit_of(book)}
    settings = {
        language: shared
        | {"language": language, "html_baseurl": f"{base_url}/{language}/" if base_url else ""}
        for language in languages
    }
    cache = cache_folder(book, out) / ("draft-" + digest([], *pages)[:8] if pages else "book")
    cache.mkdir(parents=True, exist_ok=True)
    with FileLock(cache / "lock"), TemporaryDirectory() as root:
        python = {"attnbook_python": ship_python(Path(root))}
        _run_sphinx(book, cache, {language: options | python for language, options in settings.items()})
        built = {language: cache / language / "html" for language in languages}
        _write_root(Path(root), {language: out / language for language in LANGUAGES} | built, base_url)
        output.publish(built | {"": Path(root)})


def _check_sources(book: Path, languages: Sequence[str], pages: Sequence[str]) -> None:
    for page in (book / language / f"{name}.md" for language in languages for name in [*pages, "index"]):
        if not page.is_file():
            raise BuildError(f"there is no page {page}")
    if faults := source_faults(book, languages, pages):
        print(*faults, sep="\n", file=sys.stderr)
        raise BuildError("the pages have faults, so no cell was run; the site is as it was")


def _write_root(root: Path, languages: dict[str, Path], base_url: str | None) -> None:
    """Write the root files. They describe the languages beside them, so lend them each one's pages."""
    lent = [language for language, folder in languages.items() if (folder / "index.html").is_file()]
    for language in lent:
        shutil.copytree(languages[language], root / language, ignore=shutil.ignore_patterns("_*"))
    write_root(root, base_url and f"{base_url}/")
    for language in lent:
        shutil.rmtree(root / language)


def _run_sphinx(book: Path, cache: Path, settings: dict[str, dict[str, str]]) -> None:
    shared = shared_inputs(book)
    running = {}
    with ExitStack() as cleanup:
        for language, options in settings.items():
            inputs = digest(files_under(book / language), shared, options)
            stamp = cache / language / "stamp"
            if stamp.exists() and stamp.read_text(encoding="ascii") == inputs:
                print(f"[{language}] nothing has changed", flush=True)
                continue
            stamp.unlink(missing_ok=True)
            process = cleanup.enter_context(_start(book, book / language, cache / language, options))
            cleanup.callback(process.terminate)
            running[language] = process, stamp, inputs
        for process, stamp, inputs in running.values():
            if process.wait() == 0:
                stamp.write_text(inputs, encoding="ascii")
    if failed := [language for language, (process, _, _) in running.items() if process.returncode]:
        raise BuildError(f"the build failed ({', '.join(failed)}); the site is as it was")


def _start(book: Path, pages: Path, cache: Path, options: dict[str, str]) -> subprocess.Popen[bytes]:
    # On a fresh machine matplotlib announces its font cache on stderr, which would fail the first page.
    import_module("matplotlib.font_manager")
    if (cache / "html").exists():
        shutil.rmtree(cache / "html")
    command = [sys.executable, "-P", "-m", "sphinx", "--quiet", "--fail-on-warning", "--conf-dir", str(book)]
    command += [f"--define={name}={value}" for name, value in options.items() if value]
    command += ["--doctree-dir", str(cache / "doctrees"), str(pages), str(cache / "html")]
    return subprocess.Popen(command, env=os.environ | _VARIABLES)
