"""Answer a page's code from the transcript of its last run, for as long as it asks for the same things.

A transcript holds each cell and {eval} in order with its outputs, and all that the run used. It is good
while every one of those uses would meet the same again, in the same Python with the same packages.
"""

# nbformat has no annotations.
# mypy: allow-untyped-calls

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

from nbformat import NotebookNode, from_dict
from sphinx.environment import BuildEnvironment

from attnbook.publishing import _store
from attnbook.publishing._fingerprint import digest
from attnbook.publishing._running._process import Process
from attnbook.publishing._running._usage import Usage, unchanged


class _Step(NamedTuple):
    code: str
    as_cell: bool
    outputs: list[NotebookNode]


@cache
def _recipe() -> str:
    """The files that decide what a transcript holds."""
    return digest(
        Path(__file__).with_name(f"{name}.py") for name in ("_process", "_replay", "_usage", "_worker")
    )


class Replay:
    """Runs code like a ``Process``, but starts one only when the transcript has no answer."""

    def __init__(self, env: BuildEnvironment, timeout: int) -> None:
        self._env, self._timeout, self._name = env, timeout, f"runs/{env.docname}"
        env.current_document["replay"] = self  # for _freshness
        self._process: Process | None = None
        self._steps: list[_Step] = []
        self._recorded: list[_Step] = []
        self.usage: Usage = []
        #: Whether a step gave other outputs when it really ran than those that the page was given.
        self.contradicted = False
        if saved := _store.load(env, self._name, _recipe()):
            uses, steps = json.loads(saved)
            usage = [(tuple(use), met) for use, met in uses]
            if unchanged(usage):
                self.usage, self._recorded = usage, [_Step(*step) for step in from_dict(steps)]

    @property
    def ran(self) -> bool:
        return self._process is not None

    def run(self, code: str, *, as_cell: bool) -> list[NotebookNode]:
        recorded = next(iter(self._recorded[len(self._steps) :]), None)
        if self._process is None and recorded and (recorded.code, recorded.as_cell) == (code, as_cell):
            outputs = recorded.outputs
        else:
            outputs = self._run_for_real(code, as_cell)
        self._steps.append(_Step(code, as_cell, outputs))
        return list(from_dict(outputs))  # a copy, since rendering may change them

    def _run_for_real(self, code: str, as_cell: bool) -> list[NotebookNode]:
        if self._process is None:
            language, page, pages = self._env.config.language, self._env.docname, sorted(self._env.found_docs)
            print(f"[{language}] {pages.index(page) + 1}/{len(pages)} {page}\n", end="", flush=True)
            self._process = process = Process(language, self._timeout)
            if trouble := process.watch():
                return trouble
            for step in self._steps:  # bring the new process to where the replay has got
                self.contradicted |= process.run(step.code, as_cell=step.as_cell) != step.outputs
        return self._process.run(code, as_cell=as_cell)

    def keep(self) -> None:
        """Save the transcript. Call it only after a run with no fault."""
        if self._process is not None:
            self.usage = self._process.usage()
            transcript = [self.usage, [] if self.contradicted else self._steps]
            _store.save(self._env, self._name, _recipe(), json.dumps(transcript).encode())

    def close(self) -> None:
        if self._process is not None:
            self._process.close()
