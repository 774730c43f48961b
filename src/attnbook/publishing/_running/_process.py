"""A Python process in which one page's code really runs."""

# nbformat has no annotations.
# mypy: allow-untyped-calls

import os
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from jupyter_core.utils import ensure_event_loop
from myst_nb.core.execute.inline import ModifiedNotebookClient
from myst_nb.core.utils import coalesce_streams
from nbformat import NotebookNode, v4

from attnbook.publishing._fingerprint import LIBRARY
from attnbook.publishing._running import _usage


class Process:
    """An IPython kernel in an empty folder, which logs what its code uses."""

    def __init__(self, language: str, timeout: int) -> None:
        self._scratch = TemporaryDirectory(ignore_cleanup_errors=True)
        scratch = Path(self._scratch.name).resolve()
        self._log, folder = scratch / "usage", scratch / "work"
        folder.mkdir()
        # With no folders to search, the only kernel is the running interpreter.
        manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
        if os.name == "posix":  # two builds can race for a TCP port, but not for a private socket file
            manager.transport, manager.ip = "ipc", str(scratch / "kernel")
        else:  # each page would warn of a plain connection, and of Windows' default event loop
            manager.transport_encryption = "auto"
            ensure_event_loop(prefer_selector_loop=True)
        self._client: Any = ModifiedNotebookClient(
            v4.new_notebook(),
            km=manager,
            allow_errors=True,
            record_timing=False,
            timeout=timeout,
            startup_timeout=timeout,
            shutdown_kernel="immediate",
            resources={"metadata": {"path": str(folder)}},
        )
        self._client.reset_execution_trackers()
        # An empty IPYTHONDIR keeps the user's start-up files out of the book.
        variables = {"ATTNBOOK_LANG": language} | dict.fromkeys(("IPYTHONDIR", "TMPDIR"), str(scratch))
        self._client.start_new_kernel(env=os.environ | variables)
        self._client.start_new_kernel_client()

    def watch(self) -> list[NotebookNode]:
        """Start the log. This imports part of the library, so the outputs may hold an error."""
        program = Path(_usage.__file__).read_text(encoding="utf-8")
        program += f"Watcher({str(self._log)!r}, {str(LIBRARY)!r}).start()"
        return self.run(f"exec({program!r}, {{}})", as_cell=False)

    def run(self, code: str, *, as_cell: bool) -> list[NotebookNode]:
        """Return the outputs of some code. Only a cell is numbered, and enters the kernel's history."""
        if not as_cell:
            return _joined(self._client.eval_expression(code))
        cells = self._client.nb.cells
        cells.append(v4.new_code_cell(code))
        return _joined(self._client.execute_cell(cells[-1], len(cells) - 1).outputs)

    def usage(self) -> _usage.Usage:
        return _usage.read_log(self._log)

    def close(self) -> None:
        self._client._cleanup_kernel()
        self._scratch.cleanup()


def _joined(outputs: list[NotebookNode]) -> list[NotebookNode]:
    """Join printed text that arrived in pieces, but never across something displayed between them."""
    joined: list[NotebookNode] = []
    for stream, pieces in groupby(outputs, key=lambda output: output.get("name")):
        if stream:
            text = "".join(piece.text for piece in pieces)
            joined += coalesce_streams([v4.new_output("stream", name=stream, text=text)])  # applies \r
        else:
            joined += pieces
    return joined
