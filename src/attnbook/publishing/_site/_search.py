"""Search over the full text of each section.

Sphinx's own index holds words, and so misses Japanese compounds. The whole book is small enough to search by
substring. The text is written as scripts, one a page, because a page opened from a file cannot fetch data.
"""

import json
from collections.abc import Iterator
from itertools import chain
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from attnbook.publishing._guards._toml import read_toml
from attnbook.publishing._site._messages import translate
from attnbook.publishing._site._text import heading, plain_text


def _glossary(app: Sphinx) -> list[dict[str, Any]]:
    """Each term's names in both languages, and the label of the section that teaches it."""
    table = app.confdir / "data" / "glossary.toml"
    terms = read_toml(table).get("term", []) if table.exists() else []
    return [
        {
            "anchor": term["section"],
            "names": [
                *term["name"].values(),
                *term.get("avoid", []),
                *chain(*term.get("variants", {}).values()),
            ],
        }
        for term in terms
    ]


def write_page_text(
    app: Sphinx, pagename: str, templatename: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    if doctree is None:
        return
    sections = [
        {
            "anchor": (place["ids"] or name["ids"])[0],
            "heading": name.get("_toc_name") or plain_text(name),  # an API entry, without its parameters
            "text": plain_text(*(part for part in place.children if part is not name)),
        }
        for place in doctree.findall(nodes.Element)
        if (name := heading(place))
    ]
    page = {
        "address": f"{pagename}.html",
        "title": app.env.titles[pagename].astext(),
        "chapter": bool(app.env.toc_secnumbers.get(pagename)),
        "sections": sections,
    }
    script = app.outdir / "_search" / f"{pagename}.js"
    script.parent.mkdir(parents=True, exist_ok=True)
    script.write_text(f"bookPages.push({json.dumps(page, ensure_ascii=False)});\n", encoding="utf-8")


def search_page(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    context = {
        "title": translate(app.config.language, "Search"),
        "searched_pages": sorted(app.env.found_docs),
        "glossary": _glossary(app),
    }
    yield "search", context, "search.html"
