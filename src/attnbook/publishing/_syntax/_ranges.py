"""Keep a table cell that holds only a range of numbers, such as 15–25, on one line."""

import re

from docutils import nodes
from sphinx.application import Sphinx

_RANGE = re.compile(r"[\d.,]+[-–〜～][\d.,]+%?")


def keep_ranges_whole(app: Sphinx, doctree: nodes.document) -> None:
    for cell in doctree.findall(nodes.entry):
        if _RANGE.fullmatch(cell.astext()):
            cell["classes"].append("unbroken")


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", keep_ranges_whole)
