"""Where a node of a parsed page stands."""

from docutils import nodes


def lineage(node: nodes.Node) -> list[nodes.Node]:
    """The node, then its parent, and so on."""
    return [node, *(lineage(node.parent) if node.parent else [])]


def line_of(node: nodes.Node) -> int:
    return next((each.line for each in lineage(node) if each.line), 1)
