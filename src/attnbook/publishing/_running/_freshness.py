"""Decide which pages run again.

A page is reused only if it has a stamp that matches its text and the shared inputs. It loses the stamp
when reading starts, and gets it back once it has been read with no warning and Sphinx has saved the result.
So neither a fault nor an interruption is ever cached.
"""

import logging
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.logging import NAMESPACE, is_suppressed_warning

from attnbook.publishing._fingerprint import digest, shared_inputs


class _Stamps(logging.Handler):
    def __init__(self, app: Sphinx) -> None:
        super().__init__(logging.WARNING)
        self._app = app
        self._current: dict[str, str] = {}
        self._to_read: list[str] = []
        self._faulty: set[str] = set()

    def _file(self, docname: str) -> Path:
        return Path(self._app.doctreedir, f"{docname}.stamp")

    def emit(self, record: logging.LogRecord) -> None:
        kind = getattr(record, "type", ""), getattr(record, "subtype", "")
        if not is_suppressed_warning(*kind, self._app.config.suppress_warnings):
            self._faulty.add(self._app.env.current_document.docname)

    def outdated(self, app: Sphinx, env: BuildEnvironment, *known: set[str]) -> list[str]:
        shared = shared_inputs(Path(app.confdir))
        self._current = {name: digest([env.doc2path(name)], shared) for name in env.found_docs}
        return [
            name
            for name, stamp in self._current.items()
            if not self._file(name).exists() or self._file(name).read_text(encoding="ascii") != stamp
        ]

    def revoke(self, app: Sphinx, env: BuildEnvironment, docnames: list[str]) -> None:
        self._to_read = docnames
        for name in docnames:
            self._file(name).unlink(missing_ok=True)

    def announce(self, app: Sphinx, docname: str, source: list[str]) -> None:
        if app.quiet and docname in self._to_read:  # otherwise Sphinx shows its own progress
            count = f"{self._to_read.index(docname) + 1}/{len(self._to_read)}"
            print(f"[{app.config.language}] {count} {docname}\n", end="", flush=True)

    def grant(self, app: Sphinx, env: BuildEnvironment) -> None:
        for name in set(self._to_read) - self._faulty:
            self._file(name).write_text(self._current[name], encoding="ascii")


def setup(app: Sphinx) -> None:
    stamps = _Stamps(app)
    app.connect("builder-inited", lambda app: logging.getLogger(NAMESPACE).addHandler(stamps))
    app.connect("env-get-outdated", stamps.outdated)
    app.connect("env-before-read-docs", stamps.revoke, priority=900)
    app.connect("source-read", stamps.announce)
    # Sphinx looks for pages outside the contents only when something was updated: make that always.
    app.connect("env-updated", lambda app, env: [app.config.root_doc])
    app.connect("env-check-consistency", stamps.grant)
