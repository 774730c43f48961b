"""Build the languages side by side, and publish them only if all succeed.

HTML is never cached: each build writes all of it into a new folder, and publishes from there.
docs/manual/pipeline.md follows a page through the steps.
"""

import sys
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from attnbook.language import LANGUAGES
from attnbook.publishing._errors import BuildError
from attnbook.publishing._fingerprint import digest, shared_sources, signature, sources_under
from attnbook.publishing._locks import locked
from attnbook.publishing._output._folder import Output
from attnbook.publishing._output._origin import commit_of
from attnbook.publishing._output._places import cache_folder, refuse_as_output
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
        folders = [self.book / language for language in self.languages]
        for page in (folder / f"{name}.md" for folder in folders for name in [*self.pages, "index"]):
            if not page.is_file():
                raise BuildError(f"there is no page {page}")
        lock = cache_folder(self.book, self.out) / f"site-{digest([], self.out)[:8]}.lock"
        with locked(lock):
            front_pages = ["index.html", *(f"{language}/index.html" for language in self.languages)]
            Output(self.out, draft=bool(self.pages)).refuse_to_overwrite(front_pages)

        def sources() -> str:
            pages = [file for folder in folders for file in sources_under(folder)]
            return signature([*shared_sources(self.book), *pages])

        for _ in range(_ATTEMPTS):
            before = sources()
            with TemporaryDirectory(prefix="attnbook-") as folder:
                built = self._write(Path(folder))
                with locked(lock):
                    if sources() == before:  # otherwise the guards may not have seen what was built
                        return self._publish(built)
            print("a source changed during the build, which starts again", flush=True)
        raise BuildError(f"a source changed during each of {_ATTEMPTS} attempts; the site is as it was")

    def _write(self, folder: Path) -> dict[str, Path]:
        """Write each language, and the root's Python under the name "". Return the folder of each."""
        built = {part: folder / (part or "root") for part in ["", *self.languages]}
        # A cache for each environment, or those of nox would keep emptying one another's.
        cache = cache_folder(self.book, self.out) / digest([], sys.prefix)[:8]
        shared = signature(shared_sources(self.book))
        discard_stale_bytecode()
        with ExitStack() as running:
            workers = {language: running.enter_context(Worker()) for language in self.languages}
            # These are imported while the workers import Sphinx.
            from attnbook.publishing._guards._before import check_sources
            from attnbook.publishing._live._shipping import ship_python

            check_sources(self.book, self.languages, self.pages)
            settings = {
                "attnbook_draft": ",".join(self.pages),
                "attnbook_store": str(cache / "store"),
                "attnbook_python": ship_python(built[""]),
                "attnbook_repository": self.repo_url,
                "attnbook_commit": self.repo_url and commit_of(self.book),
            }
            kind = f"draft-{digest([], *self.pages)[:8]}" if self.pages else "book"
            for language, worker in workers.items():
                own = {"language": language, "html_baseurl": self.base_url and f"{self.base_url}/{language}/"}
                arguments = [f"--define={name}={value}" for name, value in (settings | own).items() if value]
                arguments += ["--conf-dir", str(self.book), str(self.book / language), str(built[language])]
                worker.begin(cache / kind / language, shared, arguments)
            failed = [language for language, worker in workers.items() if not worker.succeeds()]
        if failed:
            raise BuildError(f"the build failed ({', '.join(failed)}); the site is as it was")
        return built

    def _publish(self, built: dict[str, Path]) -> None:
        from attnbook.publishing._site._root import write_root

        languages = {language: built.get(language, self.out / language) for language in LANGUAGES}
        write_root(built[""], languages, self.base_url)
        Output(self.out, draft=bool(self.pages)).publish(built)
