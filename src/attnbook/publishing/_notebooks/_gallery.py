"""A page's figures and widgets' stills, each with the words that the page puts under it."""

import re
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import NamedTuple

from bs4 import BeautifulSoup
from docutils import nodes
from sphinx.application import Sphinx

# Parsing each whole page would add seconds to every build.
_CAPTION = re.compile(r"<figcaption>.*?</figcaption>", re.DOTALL)
_WIDGET = re.compile(r'<div class="ab-widget" [^>]*>|<img class="ab-still" [^>]*>')


class Picture(NamedTuple):
    """``name`` is that of its file in the zip, without the suffix. ``caption`` is HTML."""

    name: str
    file: Path
    caption: str
    alt: str


def note_originals(app: Sphinx, doctree: nodes.document) -> None:
    """A page will show other forms of its figures, so remember the files that they are made from."""
    for figure in doctree.findall(nodes.figure):
        for image in figure.findall(nodes.image):
            figure["original"] = image["uri"], image.get("alt", "")


def _captions(body: str) -> dict[str, str]:
    """By anchor, with numbers and formulas. Links would lead nowhere."""
    captions = {}
    for caption in (BeautifulSoup(text, "html.parser") for text in _CAPTION.findall(body)):
        if permalink := caption.select_one("a.headerlink"):
            anchor = str(permalink.extract()["href"]).removeprefix("#")
            for wrapper in caption.select("figcaption, p, a"):
                wrapper.unwrap()
            captions[anchor] = str(caption).strip()
    return captions


def _label_of_cell(node: nodes.Element | None) -> str:
    while node is not None and node.get("nb_element") != "cell_code":
        node = node.parent
    return next((label for label in (node["ids"] if node else []) if label.startswith("fig-")), "")


def pictures(app: Sphinx, doctree: nodes.document, page: str, body: str) -> Iterator[Picture]:
    """A figure is named by its label. So is a still, if its cell is labelled as a figure."""
    captions = _captions(body)
    for node in doctree.findall(nodes.Element):
        if "original" in node and node["names"]:
            (file, alt), label = node["original"], node["names"][0]
            caption = next((captions[anchor] for anchor in node["ids"] if anchor in captions), "")
            yield Picture(label, Path(app.srcdir, file), caption, alt)
        elif isinstance(node, nodes.raw):
            tags = BeautifulSoup("".join(_WIDGET.findall(node.astext())), "html.parser")
            for still in tags.select("div > img"):
                assert still.parent is not None
                anchor, title, alt = str(still.parent["id"]), still.parent["aria-label"], str(still["alt"])
                name = _label_of_cell(node) or f"still-{page}-{anchor.removeprefix('widget-')}"
                file = Path(app.outdir, page).parent / str(still["src"])
                yield Picture(name, file, f"<b>{escape(str(title))}</b> {escape(alt)}", alt)
