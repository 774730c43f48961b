"""Decide which pages Sphinx reads again. Reading is quick, since ``_replay`` runs only what it must.

A page is reused while all that it used is unchanged: its own text, the files that it includes, and what its
cells used. A page that had a fault has no such record, so it is always read again.
"""

import logging
import time
from functools import cache
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.logging import NAMESPACE, is_suppressed_warning

from attnbook.publishing._fingerprint import digest, installed, shared_sources, touched_since
from attnbook.publishing._outline import outline
from attnbook.publishing._running._replay import Replay
from attnbook.publishing._running._usage import Usage, state, unchanged


def _records(env: BuildEnvironment) -> dict[str, Usage]:
    records: dict[str, Usage] = vars(env).setdefault("attnbook_usage", {})
    return records


class _Reading(logging.Handler):
    """One build's reading of the pages. As a handler of Sphinx's warnings, it learns which had faults."""

    def __init__(self, app: Sphinx) -> None:
        super().__init__(logging.WARNING)
        self._app, self._started = app, time.time_ns()
        self._read: dict[str, Replay | None] = {}
        self._faulty: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        kind = getattr(record, "type", ""), getattr(record, "subtype", "")
        if not is_suppressed_warning(*kind, self._app.config.suppress_warnings):
            self._faulty.add(self._app.env.current_document.docname)

    def outdated(self, app: Sphinx, env: BuildEnvironment, *known: set[str]) -> list[str]:
        records, now = _records(env), cache(state)
        return [page for page in env.found_docs if page not in records or not unchanged(records[page], now)]

    def forget(self, app: Sphinx, env: BuildEnvironment, pages: list[str]) -> None:
        """Sphinx would do so page by page, and find a label that has moved up still in its old place."""
        for page in pages:
            app.emit("env-purge-doc", env, page)
            env.clear_doc(page)

    def note(self, app: Sphinx, doctree: nodes.document) -> None:
        self._read[app.env.docname] = app.env.current_document.get("replay")

    def finish(self, app: Sphinx, env: BuildEnvironment) -> list[str]:
        for page, replay in list(self._read.items()):
            if replay and replay.contradicted and page not in self._faulty:  # it shows parts of two runs
                self.forget(app, env, [page])
                app.builder.read_doc(page)
        for page, replay in self._read.items():
            if page not in self._faulty:
                self._record(env, page, replay.usage if replay else [])
        ran = sum(replay is not None and replay.ran for replay in self._read.values())
        print(f"[{app.config.language}] pages read: {len(self._read)}, run: {ran}\n", end="", flush=True)
        # Sphinx looks for pages outside the contents only when something was updated: make that always.
        return [app.config.root_doc]

    def _record(self, env: BuildEnvironment, page: str, by_cells: Usage) -> None:
        source = Path(env.doc2path(page))
        # Sphinx hears nothing of a file that a cell loads, but the outline does.
        named = {source, *env.dependencies.get(page, ()), *(piece.file for piece in outline(source))}
        files = [Path(env.srcdir, file).resolve() for file in named]
        files = [file for file in files if not file.is_relative_to(env.doctreedir)]  # not the cells' figures
        usage: Usage = [(use, state(use)) for file in files for use in [("path", str(file))]]
        if not touched_since(self._started, files):  # so these are the states that were read
            _records(env)[page] = usage + by_cells


def setup(app: Sphinx) -> None:
    # Sphinx reads every page again when such a setting changes.
    app.add_config_value("attnbook_shared", digest(shared_sources(Path(app.confdir)), installed()), "env")
    reading = _Reading(app)
    app.connect("builder-inited", lambda app: logging.getLogger(NAMESPACE).addHandler(reading))
    app.connect("env-get-outdated", reading.outdated)
    app.connect("env-before-read-docs", reading.forget)
    app.connect("env-purge-doc", lambda app, env, page: _records(env).pop(page, None))
    app.connect("doctree-read", reading.note)
    app.connect("env-updated", reading.finish, priority=0)
