"""The guards that need the page as it was parsed and run."""

import re

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

from attnbook.publishing._guards._alt_text import require_alt_text
from attnbook.publishing._guards._lineage import line_of, lineage
from attnbook.publishing._guards._verdicts import require_passing_solutions
from attnbook.publishing._report import report

_VERBATIM = (nodes.FixedTextElement, nodes.literal, nodes.math, addnodes.desc_signature)
_LETTER = "[A-Za-zΑ-ωϑ-ϵ]"
_SYMBOL = rf"(?<!{_LETTER}){_LETTER}(?!{_LETTER})"
# With spaces, as in a ** b, only symbols and numbers make a power: words would make it failed emphasis.
_POWER = re.compile(
    rf"(?:{_LETTER}|[0-9)\]])\*\*(?=-?(?:{_LETTER}|[0-9(]))"
    rf"|(?:{_SYMBOL}|[0-9)\]])\s\*\*\s(?=-?(?:{_SYMBOL}|[0-9(]))"
)


def _prints_as_written(node: nodes.Node) -> bool:
    """Code does, and so do the words of the data tables, which are not Markdown."""
    plain = isinstance(node, nodes.Element) and node.get("support_smartquotes") is False
    return plain or isinstance(node, _VERBATIM)


def _leftover(text: str) -> str:
    """The first asterisks that are not a power, with enough of what follows to find their line."""
    at = _POWER.sub(lambda power: " " * len(power[0]), text).find("**")
    return text[at : at + 4] if at >= 0 else ""


def _refuse_asterisks(app: Sphinx, doctree: nodes.document) -> None:
    for text in doctree.findall(nodes.Text):
        if (leftover := _leftover(text)) and not any(map(_prints_as_written, lineage(text))):
            message = f"leftover ** in {text.astext()!r}: the emphasis did not open or close"
            report(app.env, message, line_of(text.parent), leftover)


def setup(app: Sphinx) -> None:
    for guard in (require_alt_text, require_passing_solutions, _refuse_asterisks):
        app.connect("doctree-read", guard)
