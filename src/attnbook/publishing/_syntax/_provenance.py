"""The {provenance} box, which says where a page's numbers come from, and the record of its entries."""

from dataclasses import dataclass

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.docutils import SphinxDirective

from attnbook.language import gettext
from attnbook.publishing._report import report

KINDS = {
    "paper": "From the paper",
    "chosen": "Chosen by us",
    "measured": "Measured here",
    "recorded": "Recorded from a real model",
    "simplified": "Simplified",
}


@dataclass(frozen=True)
class Entry:
    """One term of a box. Deep-copy ``body`` to show it; its values are filled in, its links unresolved."""

    kind: str
    body: nodes.definition


def entries(env: BuildEnvironment) -> dict[str, list[Entry]]:
    """Return each page's entries, by page name. Complete once all pages have been read."""
    recorded: dict[str, list[Entry]] = vars(env).setdefault("attnbook_provenance", {})
    return recorded


class _Provenance(SphinxDirective):
    has_content = True

    def run(self) -> list[nodes.Node]:
        content = self.parse_content_to_nodes()
        if len(content) != 1 or not isinstance(content[0], nodes.definition_list):
            report(self.env, "a provenance box holds one definition list", self.lineno, "{provenance}")
            return []
        for item in content[0].children:
            assert isinstance(item, nodes.definition_list_item)
            term = item[0]
            kind = term.astext().strip()
            if kind not in KINDS:
                report(
                    self.env, f"provenance term {kind!r} is not one of {', '.join(KINDS)}", term.line, kind
                )
                continue
            item["provenance"] = kind
            item[0] = nodes.term(text=gettext(KINDS[kind]), classes=[f"provenance-{kind}"])
        title = nodes.title(text=gettext("Where the numbers come from"))
        box = nodes.admonition("", title, *content, classes=["provenance"])
        self.set_source_info(box)
        return [box]


def _record(app: Sphinx, doctree: nodes.document) -> None:
    found = [
        Entry(item["provenance"], body.deepcopy())
        for item in doctree.findall(nodes.definition_list_item)
        if "provenance" in item
        for body in item.children
        if isinstance(body, nodes.definition)
    ]
    if found:
        entries(app.env)[app.env.docname] = found


def _forget(app: Sphinx, env: BuildEnvironment, docname: str) -> None:
    entries(env).pop(docname, None)


def setup(app: Sphinx) -> None:
    app.add_directive("provenance", _Provenance)
    app.connect("doctree-read", _record, priority=900)  # after every other change to the text
    app.connect("env-purge-doc", _forget)
