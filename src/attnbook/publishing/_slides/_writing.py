"""Write each chapter's deck, and let the pages link to the decks."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from itertools import pairwise
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import logging
from sphinx.util.docutils import ReferenceRole
from sphinx.util.osutil import relative_uri

from attnbook.language import gettext
from attnbook.publishing._figures import _fixed
from attnbook.publishing._fingerprint import digest
from attnbook.publishing._slides import _cutting
from attnbook.publishing._store import kept
from attnbook.publishing._syntax._contents import chapters

_logger = logging.getLogger(__name__)
_decks: dict[str, dict[str, Any]] = {}  # by page, from when it is written until its deck is


def _has_deck(env: BuildEnvironment, page: str) -> bool:
    return bool(env.toc_secnumbers.get(page))


def _cut_deck(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    if doctree is None or not _has_deck(app.env, page):
        return
    body = context["body"]
    slides = kept(
        app.env,
        f"slides/{page}",
        digest([Path(_cutting.__file__), Path(_fixed.__file__)], body),
        lambda: json.dumps([asdict(slide) for slide in _cutting.cut(body)]).encode(),
    )
    _decks[page] = {
        "chapter": page,
        "title": context["title"],
        "slides": json.loads(slides),
        "kit": doctree.get("widget_kit"),
    }
    context["slides_url"] = context["pathto"](f"slides/{page}")


def _deck_pages(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    following = dict(pairwise(chapters(app.srcdir)))
    for page, deck in _decks.items():
        yield f"slides/{page}", deck | {"next_deck": _decks.get(following.get(page, ""))}, "deck.html"


class _SlidesLink(ReferenceRole):
    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        words = self.title if self.has_explicit_title else gettext("slides")
        link = nodes.inline(self.rawtext, words, deck=self.target)
        self.set_source_info(link)
        return [link], []


def _resolve_links(app: Sphinx, doctree: nodes.document, page: str) -> None:
    for words in list(doctree.findall(nodes.inline)):
        if (deck := words.get("deck")) is None:
            continue
        if _has_deck(app.env, deck):
            address = relative_uri(page, f"slides/{deck}.html")
            words.replace_self(nodes.reference("", words.astext(), refuri=address, internal=True))
        elif deck not in chapters(app.srcdir):  # a draft lacks the others
            _logger.warning("{slides}: %s is no chapter in the contents", deck, location=words)


def register(app: Sphinx) -> None:
    app.add_role("slides", _SlidesLink())
    app.connect("doctree-resolved", _resolve_links)
    app.connect("html-page-context", _cut_deck, priority=120)  # once the figures have all their forms
    app.connect("html-collect-pages", _deck_pages)
