"""Make MyST-NB run pages in our kernel. It has no hook for that, so two of its names are replaced."""

# MyST-NB is not marked as typed.
# mypy: allow-subclassing-any

import re
from pathlib import Path
from typing import Any

import myst_nb.sphinx_
from docutils import nodes
from markdown_it.tree import SyntaxTreeNode
from myst_nb.sphinx_ import SphinxNbRenderer
from nbformat import NotebookNode
from sphinx.application import Sphinx

from attnbook.publishing._running._kernel import Kernel


class _Renderer(SphinxNbRenderer):
    _next_cell = 0

    def _mark_hidden_cells(self, until: int) -> None:
        """MyST-NB passes over them, but the browser runs them too, and reports a failed assertion here."""
        for cell in self.nb_client.notebook.cells[self._next_cell : until]:
            if cell.cell_type == "code":
                self.current_node += nodes.container(hidden_code=cell.source)
        self._next_cell = until + 1

    def render_nb_finalise(self, token: SyntaxTreeNode) -> None:
        self._mark_hidden_cells(len(self.nb_client.notebook.cells))
        super().render_nb_finalise(token)

    def render_nb_cell_markdown(self, token: SyntaxTreeNode) -> None:
        self._mark_hidden_cells(token.meta["index"])
        # An {eval} may use what a hidden cell just above it defines.
        self.md_options["nb_client"].run_through(token.meta["index"])
        super().render_nb_cell_markdown(token)

    def render_nb_cell_code(self, token: SyntaxTreeNode) -> None:
        self._mark_hidden_cells(token.meta["index"])
        # Alt text is not parsed as Markdown, so its {eval} roles are filled in here.
        image = token.meta["metadata"].get("mystnb", {}).get("image", {})
        if "alt" in image:
            kernel, index = self.md_options["nb_client"], token.meta["index"]
            kernel.run_through(index)
            image["alt"] = re.sub(
                r"\{eval\}`([^`]*)`",
                lambda role: kernel.evaluate(role[1], kernel.cell_line(index)).get("text/plain", ""),
                str(image["alt"] or ""),
            )
        super().render_nb_cell_code(token)
        if self.current_node.children and self.current_node[-1].get("cell_index") == token.meta["index"]:
            self.current_node[-1]["code"] = token.content
        else:  # both its input and its output are removed
            self.current_node += nodes.container(hidden_code=token.content)


def _keep_outputs_apart(app: Sphinx) -> None:
    """MyST-NB's own choice, beside the output folder, would be shared by the two languages."""
    settings = vars(app.env)["mystnb_config"]
    settings.output_folder = str(app.doctreedir / "outputs")


def setup(app: Sphinx) -> None:
    def create_client(notebook: NotebookNode, source: str, config: Any, logger: Any, *_: Any) -> Kernel:
        kernel = Kernel(notebook, Path(source), config, logger)
        kernel.env = app.env
        return kernel

    app.connect("builder-inited", _keep_outputs_apart, priority=900)
    vars(myst_nb.sphinx_).update(create_client=create_client, SphinxNbRenderer=_Renderer)
