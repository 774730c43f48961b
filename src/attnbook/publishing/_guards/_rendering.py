"""The guards that need the page as it was parsed and run: alt text, and emphasis that did not take."""

import re

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

from attnbook.publishing._report import report

_VERBATIM = (nodes.FixedTextElement, nodes.literal, nodes.math, addnodes.desc_signature)
_STARS = re.compile(r"(?<![A-Za-z0-9)])\*\*|\*\*(?![A-Za-z0-9])")  # but not those of a power, as in x**2


def _lineage(node: nodes.Node) -> list[nodes.Node]:
    return [node, *(_lineage(node.parent) if node.parent else [])]


def _line(node: nodes.Node) -> int:
    return next((each.line for each in _lineage(node) if each.line), 1)


def _require_alt_text(app: Sphinx, doctree: nodes.document) -> None:
    undescribed: list[nodes.Element] = [
        *(image for image in doctree.findall(nodes.image) if not image.get("alt", "").strip()),
        *(raw for raw in doctree.findall(nodes.raw) if re.search(r"<img\s(?![^>]*\balt=)", raw.astext())),
    ]
    for node in undescribed:
        in_cell = any(
            isinstance(each, nodes.container) and "cell" in each["classes"] for each in _lineage(node)
        )
        message = "figure with no alt text: in a cell's metadata, give `mystnb: {image: {alt: ...}}`"
        report(app.env, message, _line(node), "{code-cell}" if in_cell else "")


def _is_as_typed(node: nodes.Node) -> bool:
    """Code and formulas are not Markdown, and nor is a data table's text, which keeps its own quotes too."""
    from_a_table = isinstance(node, nodes.Element) and not node.get("support_smartquotes", True)
    return from_a_table or isinstance(node, _VERBATIM)


def _refuse_asterisks(app: Sphinx, doctree: nodes.document) -> None:
    for text in doctree.findall(nodes.Text):
        if (stars := _STARS.search(text)) and not any(map(_is_as_typed, _lineage(text))):
            start = stars.start()
            message = f"leftover ** in {text.astext()!r}: the emphasis did not open or close"
            report(app.env, message, _line(text.parent), text[start : start + 4])


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", _require_alt_text)
    app.connect("doctree-read", _refuse_asterisks)
