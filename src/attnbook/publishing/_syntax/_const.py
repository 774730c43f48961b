"""The {const} role: the author's word that a typed number is a constant, not a result."""

import re

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxRole

CONST_IN_TEXT = re.compile(r"\{const\}`([^`]*)`")
CONST_IN_MATH = re.compile(r"\\const\s*\{((?:[^{}]|\{[^{}]*\})*)\}")


class _Const(SphinxRole):
    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        return [nodes.inline(self.rawtext, self.text, classes=["const"])], []


def _unmark(app: Sphinx, doctree: nodes.document) -> None:
    """Alt text and formulas are not parsed as Markdown, so their marks are removed here."""
    for image in doctree.findall(nodes.image):
        if "alt" in image:
            image["alt"] = CONST_IN_TEXT.sub(r"\1", image["alt"])
    for kind in (nodes.math, nodes.math_block):
        for formula in doctree.findall(kind):
            formula[:] = [nodes.Text(CONST_IN_MATH.sub(r"{\1}", formula.astext()))]


def setup(app: Sphinx) -> None:
    # The Python domain is asked first, and has a role of this name.
    app.add_role_to_domain("py", "const", _Const(), override=True)
    app.connect("doctree-read", _unmark, priority=100)
