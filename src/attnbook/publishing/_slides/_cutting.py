"""Cut a chapter's finished HTML into slides: what is marked, every figure and widget, and the summary."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil
from urllib.parse import urlsplit

from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString

from attnbook.publishing._figures._fixed import fix_pictures

_TAKEN = '.slide, .same-slide, .ask, figure, .ab-widget, section[id$="-summary"] > ul'
_POINTS_A_SLIDE = 5
# A full stop after an abbreviation ends no sentence.
_SENTENCE_END = re.compile(r"(?<!\bFig)(?<!\bal)(?<!\bvs)[.?!][”)]*(?=\s|$)|[。？][」）]*")


@dataclass
class Slide:
    """``kind`` is text, ask, figure, widget or summary. ``section`` is the anchor that it came from."""

    kind: str
    section: str
    heading: str
    is_aside: bool
    parts: list[str]


def cut(body: str) -> list[Slide]:
    """Return the slides in the chapter's order, but with those from its asides last."""
    page = BeautifulSoup(body, "html.parser")
    _adapt(page)
    main: list[Slide] = []
    asides: list[Slide] = []
    for element in page.select(f":is({_TAKEN}):not(:is({_TAKEN}) *)"):
        slides = asides if element.find_parent("details", class_="aside") else main
        if "same-slide" in element.get_attribute_list("class") and slides:
            slides[-1].parts.append(_block(element))
        else:
            slides += _slides(element)
    return main + asides


def _adapt(page: BeautifulSoup) -> None:
    """A deck lies one folder down, on a wide screen, and a stray tap must not lead away from it."""
    for unwanted in page.select(".headerlink, .solution"):
        unwanted.decompose()
    for link in page.select("a"):
        link.unwrap()
    fix_pictures(page)
    for source in page.select("picture > :not(img)"):
        source.decompose()
    for attribute in ("src", "data-src"):
        for element in page.select(f"[{attribute}]"):
            if not urlsplit(address := str(element[attribute])).scheme:
                element[attribute] = f"../{address}"
    for formula in page.select("div.math"):
        del formula["tabindex"]  # it does not scroll


def _slides(element: Tag) -> Iterator[Slide]:
    section = element.find_parent("section")
    aside = element.find_parent("details", class_="aside")
    assert section is not None, "a page opens with its title"
    (heading,) = (aside or section).select(":scope > :is(summary, h1, h2, h3, h4, h5, h6)")
    for kind, parts in _contents(element):
        yield Slide(kind, str(section["id"]), heading.decode_contents(), aside is not None, parts)


def _contents(element: Tag) -> Iterator[tuple[str, list[str]]]:
    classes = element.get_attribute_list("class")
    if element.name == "figure":
        yield "figure", _figure(element)
    elif "ab-widget" in classes:
        yield "widget", [f'<div class="ab-stage"><div class="scaled">{element}</div></div>']
    elif "ask" in classes:
        yield "ask", [_block(element)]
    elif "slide" in classes or "same-slide" in classes:
        yield "text", [_block(element)]
    else:
        points = [str(point) for point in element.select(":scope > li")]
        share = ceil(len(points) / ceil(len(points) / _POINTS_A_SLIDE))
        for start in range(0, len(points), share):
            yield "summary", [f"<ul>{''.join(points[start : start + share])}</ul>"]


def _block(element: Tag) -> str:
    return f"<p>{element.decode_contents()}</p>" if element.name == "span" else str(element)


def _figure(figure: Tag) -> list[str]:
    """The picture, and its line: what is marked in the caption, or else the caption's first sentence."""
    line = ""
    for caption in figure.select("figcaption"):
        caption.extract()
        marked = " ".join(phrase.decode_contents() for phrase in caption.select(".slide"))
        line = "".join(map(str, caption.select(".caption-number")))
        line += marked.replace("。 ", "。") or "".join(map(_first_sentence, caption.select(".caption-text")))
    return [str(figure), f"<p>{line}</p>"]


def _first_sentence(text: Tag) -> str:
    html = ""
    for child in text.children:
        if isinstance(child, NavigableString):
            if end := _SENTENCE_END.search(child):
                return html + NavigableString(child[: end.end()]).output_ready()
            html += child.output_ready()
        else:
            html += str(child)
    return html
