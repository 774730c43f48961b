"""Build the languages side by side, and publish them only if all succeed.

HTML is never cached: each build writes all of it into a new folder, and publishes from there.
Slow imports wait until the workers have started, so that both cores are busy.
docs/manual/pipeline.md follows a page through the steps.
"""

import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from attnbook.language import LANGUAGES
from attnbook.publishing._errors import BuildError
from attnbook.publishing._fingerprint import digest, shared_sources, signature, sources_under, touched_since
from attnbook.publishing._locks import locked
from attnbook.publishing._output._folder import Output
from attnbook.publishing._output._origin import commit_of
from attnbook.publishing._output._places import cache_folder, refuse_as_output, site_lock
from attnbook.publishing._running._worker import Worker, discard_stale_bytecode

_ATTEMPTS = 4


@dataclass(frozen=True)
class Build:
    """A build of the book whose conf.py is in ``book``. Given ``pages``, it is a draft of those."""

    book: Path
    out: Path
    languages: Sequence[str]
    pages: Sequence[str] = ()
    base_url: str | None = None
    repo_url: str | None = None

    def run(self) -> None:
        refuse_as_output(self.book, self.out)
        for language, name in product(self.languages, [*self.pages, "index"]):
            if not (page := self.book / language / f"{name}.md").is_file():
                raise BuildError(f"there is no page {page}")
        with self._output() as output:
            output.refuse_to_overwrite(["index.html", *(f"{code}/index.html" for code in self.languages)])
        for _ in range(_ATTEMPTS):
            with TemporaryDirectory(prefix="attnbook-") as folder:
                if self._attempt({part: Path(folder, part or "root") for part in ["", *self.languages]}):
                    return
            print("a source changed during the build, which starts again", flush=True)
        raise BuildError(f"a source changed during each of {_ATTEMPTS} attempts; the site is as it was")

    def _attempt(self, built: dict[str, Path]) -> bool:
        """Write each language and the root, whose name is "". Publish them unless a source has changed."""
        started, before = time.time_ns(), self._sources()
        discard_stale_bytecode()
        with ExitStack() as running:
            workers = {language: running.enter_context(Worker(self.book)) for language in self.languages}
            guarded = self._check_and_begin(workers, built)
            from attnbook.publishing._site._root import write_root

            if failed := [language for language, worker in workers.items() if worker.wait() != 0]:
                raise BuildError(f"the build failed ({', '.join(failed)}); the site is as it was")
        with self._output() as output:
            if self._sources() != before or touched_since(started, guarded):
                return False  # the guards may not have seen what was built
            write_root(built[""], {code: self.out / code for code in LANGUAGES} | built, self.base_url)
            output.publish(built)
        return True

    def _check_and_begin(self, workers: dict[str, Worker], built: dict[str, Path]) -> set[Path]:
        """Return the files that the guards read for the pages. An included one may lie anywhere."""
        from attnbook.publishing._guards._before import check_sources
        from attnbook.publishing._live._shipping import ship_python

        guarded = check_sources(self.book, self.languages, self.pages)
        # A cache for each environment, or those of nox would keep emptying one another's.
        cache = cache_folder(self.book, self.out) / digest([], sys.prefix)[:8]
        kind = f"draft-{digest([], *self.pages)[:8]}" if self.pages else "book"
        settings = {
            "attnbook_draft": ",".join(self.pages),
            "attnbook_store": str(cache / "store"),
            "attnbook_python": ship_python(built[""]),
            "attnbook_repository": self.repo_url,
            "attnbook_commit": self.repo_url and commit_of(self.book),
        }
        for language, worker in workers.items():
            own = {"language": language, "html_baseurl": self.base_url and f"{self.base_url}/{language}/"}
            arguments = [f"--define={name}={value}" for name, value in (settings | own).items() if value]
            arguments += ["--conf-dir", str(self.book), str(self.book / language), str(built[language])]
            worker.begin(cache / kind / language, arguments)
        return guarded

    def _sources(self) -> str:
        pages = [file for language in self.languages for file in sources_under(self.book / language)]
        return signature([*shared_sources(self.book), *pages])

    @contextmanager
    def _output(self) -> Iterator[Output]:
        with locked(site_lock(self.book, self.out)):
            yield Output(self.out, draft=bool(self.pages))
