"""The kernel that runs one page."""

# MyST-NB is not marked as typed.
# mypy: allow-subclassing-any

import ast
import os
import re
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from myst_nb.core.execute.base import NotebookClientBase
from myst_nb.core.execute.inline import ModifiedNotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from sphinx.environment import BuildEnvironment

from attnbook.publishing._report import report

_COLOUR = re.compile(r"\x1b\[[\d;]*m")


class Kernel(NotebookClientBase):
    """Runs cells as the page is rendered, hidden ones too, and reports each fault at its line."""

    env: BuildEnvironment
    failed = False
    _cells_run = 0

    def start_client(self) -> None:
        self._folder = TemporaryDirectory(ignore_cleanup_errors=True)
        folder = self._folder.name
        # With no folders to search, the only kernel is the running interpreter.
        manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
        if os.name == "posix":  # two builds can race for a TCP port, but not for a private socket file
            manager.transport, manager.ip = "ipc", str(Path(folder, "kernel"))
        self._client: Any = ModifiedNotebookClient(
            self.notebook,
            km=manager,
            allow_errors=True,
            record_timing=False,
            timeout=self.nb_config.execution_timeout,
            startup_timeout=self.nb_config.execution_timeout,
            shutdown_kernel="immediate",
            resources={"metadata": {"path": folder}},
        )
        self._client.reset_execution_trackers()
        # An empty IPYTHONDIR keeps the user's start-up files out of the book.
        variables = {"ATTNBOOK_LANG": self.env.config.language, "IPYTHONDIR": folder}
        self._client.start_new_kernel(env=os.environ | variables)
        self._client.start_new_kernel_client()
        self.notebook.metadata["language_info"] = {"name": "python", "pygments_lexer": "ipython3"}

    def finalise_client(self) -> None:
        self.run_through(len(self.notebook.cells) - 1)  # hidden cells at the foot of the page

    def close_client(self, *exception: object) -> None:
        self._client._cleanup_kernel()
        self._folder.cleanup()

    def run_through(self, last: int) -> None:
        """Run the cells up to and including this one. After an exception the rest would only echo it."""
        while self._cells_run <= last and not self.failed:
            index = self._cells_run
            self._cells_run += 1
            cell, line = self.notebook.cells[index], self.cell_line(index)
            try:
                self._client.execute_cell(cell, index, execution_count=self._client.code_cells_executed + 1)
            except (CellTimeoutError, DeadKernelError) as error:
                self.failed = True
                report(self.env, f"the cell did not finish: {error}", line, cell.source)
            else:
                self.failed = self._report_faults(cell.get("outputs", []), cell.source, line, "the cell")

    def code_cell_outputs(self, cell_index: int) -> tuple[int | None, list[NotebookNode]]:
        self.run_through(cell_index)
        cell = self.notebook.cells[cell_index]
        return cell.execution_count, cell.outputs

    def evaluate(self, expression: str, line: int) -> dict[str, str]:
        """Return an expression's value by MIME type, or nothing once the fault has been reported."""
        if self.failed:
            return {}
        # display() still answers after a cell that ends in a semicolon, and its brackets refuse statements.
        outputs = self.eval_variable(f"display(({expression}))")
        if self._report_faults(outputs, expression, line, f"{{eval}}`{expression}`"):
            return {}
        value = dict(outputs[-1].data)
        shown = value.get("text/plain", "")
        if re.fullmatch(r"""(['"]).*\1""", shown):
            value["text/plain"] = ast.literal_eval(shown)
        if re.search(r"\bnp\.\w+\(|\barray\(|^None$", shown):
            report(self.env, f"{{eval}} would print {shown}: format the value", line, expression)
        return value

    def eval_variable(self, name: str) -> list[NotebookNode]:
        return list(self._client.eval_expression(name))

    def _report_faults(self, outputs: list[NotebookNode], code: str, line: int, subject: str) -> bool:
        """Report exceptions and anything on stderr, such as a missing glyph. Return whether it raised."""
        for output in outputs:
            if output.get("name") == "stderr":
                report(self.env, f"{subject} wrote to stderr:\n{output.text.rstrip()}", line, code)
            elif output.output_type == "error":
                traceback = _COLOUR.sub("", "\n".join(output.traceback[1:]))
                statement = re.search(r"^-*> *\d+ (.*)", traceback, re.MULTILINE)
                culprit = statement[1] if statement and statement[1] in code else code
                report(
                    self.env, f"{subject} raised {output.ename}: {output.evalue}\n{traceback}", line, culprit
                )
                return True
        return False
