"""The site's links to the downloads."""

from html import escape

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxRole
from sphinx.util.osutil import relative_uri
from sphinx_exercise.nodes import exercise_enumerable_node, exercise_node

from attnbook.language import gettext as _
from attnbook.publishing._notebooks._wheel import wheel_name


def bundle_address(language: str) -> str:
    return f"_downloads/attnbook-{language}.zip"


def wheel_address() -> str:
    return f"_downloads/{wheel_name()}"


def notebook_address(page: str) -> str:
    return f"_downloads/{page}.ipynb"


def cells_of(app: Sphinx, doctree: nodes.document, page: str) -> list[int]:
    """Return the cells that a page shows, by index. It has a notebook if there are any."""
    boxes = doctree.findall(nodes.container) if page != app.config.root_doc else []
    return [box["cell_index"] for box in boxes if box.get("nb_element") == "cell_code"]


class _Download(SphinxRole):
    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        file = bundle_address(self.config.language) if self.name == "bundle" else wheel_address()
        address = relative_uri(self.env.docname, file)
        return [nodes.reference(self.rawtext, self.text, refuri=address, internal=True)], []


def _offer_beside_the_exercises(app: Sphinx, doctree: nodes.document, page: str) -> None:
    """Above those that end a chapter, or else above the first that is in no fold."""
    every = (
        n for n in doctree.findall(nodes.Element) if isinstance(n, exercise_node | exercise_enumerable_node)
    )
    exercises = [node for node in every if isinstance(node.parent, nodes.section)]
    if not exercises or not cells_of(app, doctree, page):
        return
    first = next((node for node in exercises if f"{page}-exercises" in node.parent["ids"]), exercises[0])

    def link(address: str, words: str) -> str:
        return f'<a href="{escape(relative_uri(page, address))}" download>{escape(words)}</a>'

    sentence = _("You can also solve these in {notebook}. It installs {wheel}: save the two in one folder.")
    if app.config.html_baseurl:
        sentence = _("You can also solve these in {notebook}. It fetches {wheel} for itself.")
    text = escape(sentence).format(
        notebook=link(notebook_address(page), _("this chapter's notebook")),
        wheel=link(wheel_address(), _("the library's wheel")),
    )
    offer = nodes.raw(text=f'<p class="remark site-only">{text}</p>', format="html")
    first.parent.insert(first.parent.index(first), offer)


def setup(app: Sphinx) -> None:
    app.add_role("bundle", _Download())
    app.add_role("wheel", _Download())
    app.connect("doctree-resolved", _offer_beside_the_exercises)
