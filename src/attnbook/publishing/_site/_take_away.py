"""The row of links under a page's title: its notebook and its slides."""

from html import escape
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from attnbook.language import gettext


def offer_under_the_title(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    links = []
    if notebook := context.get("notebook_url"):
        links.append(f'<a href="{escape(notebook)}" download>{gettext("Download as a notebook")}</a>')
    if slides := context.get("slides_url"):
        links.append(f'<a href="{escape(slides)}">{gettext("Slides")}</a>')
    if links:
        row = f'<p class="take-away site-only">{" ".join(links)}</p>'
        context["body"] = context["body"].replace("</h1>", f"</h1>\n{row}", 1)
