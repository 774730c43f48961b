"""What MyST-NB asks for a page's outputs and values. Each fault is reported at its line."""

# MyST-NB is not marked as typed.
# mypy: allow-subclassing-any

import ast
import re
from pathlib import Path
from typing import Any

from myst_nb.core.execute.base import NotebookClientBase
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from sphinx.environment import BuildEnvironment

from attnbook.publishing._errors import locate
from attnbook.publishing._report import report
from attnbook.publishing._running._replay import Replay

_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_UNFORMATTED = re.compile(r"\bnp\.\w+\(|\barray\(|^None$|^<.* at 0x\w+>$")
_QUOTED = re.compile(r"""(['"])(?:\\.|(?!\1)[^\\])*\1""")
_NOT_A_NUMBER = re.compile(r"(?<![a-z])nan(?![a-z])", re.IGNORECASE)


class Kernel(NotebookClientBase):
    """Runs cells as the page is rendered, hidden ones too."""

    _stopped = _warned = False
    _next_cell = _code_cells = 0

    def __init__(self, env: BuildEnvironment, notebook: NotebookNode, source: str, *rest: Any) -> None:
        config, logger, _format = rest
        super().__init__(notebook, Path(source), config, logger)
        self._env, self._replay = env, Replay(env, config.execution_timeout)
        notebook.metadata["language_info"] = {"name": "python", "pygments_lexer": "ipython3"}
        for number, cell in enumerate(notebook.cells):
            cell.id = f"cell-{number}"  # a random one would make the same run look new

    def finalise_client(self) -> None:
        self.run_through(len(self.notebook.cells) - 1)  # hidden cells at the foot of the page
        if not (self._stopped or self._warned):
            self._replay.keep()

    def close_client(self, *exception: object) -> None:
        self._replay.close()

    def run_through(self, last: int) -> None:
        """Run the cells up to and including this one. After an exception the rest would only echo it."""
        while self._next_cell <= last and not self._stopped:
            cell, line = self.notebook.cells[self._next_cell], self.cell_line(self._next_cell)
            self._next_cell += 1
            if cell.cell_type == "code" and "skip-execution" not in cell.metadata.get("tags", []):
                self._code_cells += 1
                cell.execution_count = self._code_cells
                cell.outputs = self._run(cell.source, line, as_cell=True)
                self._stopped |= self._report_faults(cell.outputs, cell.source, line, "the cell")

    def code_cell_outputs(self, cell_index: int) -> tuple[int | None, list[NotebookNode]]:
        self.run_through(cell_index)
        cell = self.notebook.cells[cell_index]
        return cell.execution_count, cell.outputs

    def evaluate(self, expression: str, line: int) -> dict[str, str]:
        """Return an expression's value by MIME type, or nothing once the fault has been reported."""
        outputs = self._display(expression, line)
        value = dict(outputs[-1].data) if outputs else {}
        if _QUOTED.fullmatch(value.get("text/plain", "")):
            value["text/plain"] = ast.literal_eval(value["text/plain"])
        return value

    def eval_variable(self, name: str) -> list[NotebookNode]:
        """For MyST-NB's own {eval} directive, which does not tell its line."""
        return self._display(name, locate(Path(self._env.doc2path(self._env.docname)), 1, f"{{eval}} {name}"))

    def _display(self, expression: str, line: int) -> list[NotebookNode]:
        # display() still answers after a cell that ends in a semicolon, and its brackets refuse statements.
        outputs = self._run(f"display(({expression}))", line)
        subject = f"{{eval}}`{expression}`"
        if self._report_faults(outputs, expression, line, subject) or not outputs:
            return []
        value = outputs[-1].data
        shown = value.get("text/latex") or value.get("text/markdown") or value.get("text/plain", "")
        if _NOT_A_NUMBER.search(shown):
            report(self._env, f"{subject} would print {shown}, which is not a number", line, expression)
        elif _UNFORMATTED.search(shown):
            report(self._env, f"{{eval}} would print {shown}: format the value", line, expression)
        return outputs

    def _run(self, code: str, line: int, *, as_cell: bool = False) -> list[NotebookNode]:
        try:
            return [] if self._stopped else self._replay.run(code, as_cell=as_cell)
        except (CellTimeoutError, DeadKernelError) as error:
            self._stopped = True
            report(self._env, f"the cell did not finish: {error}", line, code)
            return []

    def _report_faults(self, outputs: list[NotebookNode], code: str, line: int, subject: str) -> bool:
        """Report exceptions and anything on stderr, such as a missing glyph. Return whether it raised."""
        for output in outputs:
            if output.get("name") == "stderr":
                self._warned = True
                report(self._env, f"{subject} wrote to stderr:\n{output.text.rstrip()}", line, code)
            elif output.output_type == "error":
                self._warned = True
                traceback = _COLOUR.sub("", "\n".join(output.traceback[1:]))
                statement = re.search(r"^-*> *\d+ (.*)", traceback, re.MULTILINE)
                culprit = statement[1] if statement and statement[1] in code else code
                message = f"{subject} raised {output.ename}: {output.evalue}\n{traceback}"
                report(self._env, message, line, culprit)
                return True
        return False
