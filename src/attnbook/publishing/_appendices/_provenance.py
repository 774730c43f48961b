"""The {provenance-list} directive: every page's provenance box, in reading order."""

from collections.abc import Iterator
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util.docutils import SphinxDirective

from attnbook.language import gettext
from attnbook.publishing._appendices._links import link
from attnbook.publishing._appendices._nodes import definition
from attnbook.publishing._syntax._provenance import KINDS, entries


class _Placeholder(nodes.General, nodes.Element):
    """Stands in for the list until all pages have been read."""


class _ProvenanceList(SphinxDirective):
    def run(self) -> list[nodes.Node]:
        return [_Placeholder(page=self.env.docname)]


def _reading_order(env: BuildEnvironment, page: str) -> Iterator[str]:
    yield page
    for child in env.toctree_includes.get(page, []):
        yield from _reading_order(env, child)


def _moved(body: nodes.definition, to_page: str) -> nodes.definition:
    """Copy a box's text so that its links still work from another page."""
    copy = body.deepcopy()
    for reference in list(copy.findall(nodes.reference)):
        if "refid" in reference:
            reference.replace_self(link(reference["refid"], reference.astext()))
    for element in copy.findall(nodes.Element):
        element["ids"] = []
        if isinstance(element, addnodes.pending_xref):
            element["refdoc"] = to_page
    return copy


class _Collect(SphinxPostTransform):
    default_priority = 4  # before links and citations are resolved

    def _section(self, page: str, to_page: str) -> nodes.section:
        box = nodes.definition_list(classes=["sources"])
        for entry in entries(self.env)[page]:
            box += definition(gettext(KINDS[entry.kind]), *_moved(entry.body, to_page).children)
        heading = link(page)
        heading["refdoc"] = to_page
        title = nodes.title("", "", heading, secnumber=self.env.toc_secnumbers.get(page, {}).get(""))
        return nodes.section("", title, box, ids=[f"provenance-of-{page}"])

    def run(self, **kwargs: Any) -> None:
        for placeholder in list(self.document.findall(_Placeholder)):
            pages = [
                page for page in _reading_order(self.env, self.config.root_doc) if page in entries(self.env)
            ]
            placeholder.replace_self([self._section(page, placeholder["page"]) for page in pages])


def setup(app: Sphinx) -> None:
    app.add_directive("provenance-list", _ProvenanceList)
    app.add_post_transform(_Collect)
