"""A comment such as ``% slide`` marks the block below it. It becomes a class, as the mark of a phrase is."""

from typing import Any

from docutils import nodes
from sphinx.transforms import SphinxTransform

from attnbook.publishing._outline import SLIDE_MARKS
from attnbook.publishing._report import report


def _is_shown(node: nodes.Node) -> bool:
    return not isinstance(node, nodes.Invisible | nodes.system_message)


class MarkBlocks(SphinxTransform):
    default_priority = 260  # before an aside gathers what is in it

    def apply(self, **kwargs: Any) -> None:
        for comment in list(self.document.findall(nodes.comment)):
            if (mark := comment.astext()) not in SLIDE_MARKS:
                continue
            below = comment.next_node(_is_shown, descend=False, siblings=True)
            if isinstance(below, nodes.Body) and isinstance(below, nodes.Element):
                below["classes"].append(mark)
            else:
                report(self.env, f"% {mark}: no block follows it in its section", comment.line, f"% {mark}")
            comment.parent.remove(comment)
