"""Places in the paper: what a reader calls them, which versions have them, and links to them."""

import re
from collections.abc import Sequence
from typing import Annotated, Self

from docutils import nodes
from pydantic import AfterValidator, model_validator

from attnbook import paper
from attnbook.language import gettext
from attnbook.publishing._appendices._nodes import joined
from attnbook.publishing._appendices._table import Record, Words

_PDF = "https://arxiv.org/pdf/1706.03762v7"
_WHOLE = "full-text"
_WHOLE_PAPER = paper.Part("The whole text", pages=tuple(range(1, 16)))
_GROUPS = {f"table3 ({name[0]})" for name in paper.table3 if name[0].isupper()}
_NAMES = {
    _WHOLE: "the whole text",
    "title": "the title",
    "authors": "the authors’ note on the first page",
    "abstract": "the abstract",
    "appendix": "the appendix",
    "equation": "Eq. {}",
    "footnote": "footnote {}",
    "table": "Table {}",
    "figure": "Figure {}",
}


def check_locator(locator: str) -> str:
    if locator not in {*paper.outline, *_GROUPS, _WHOLE}:
        raise ValueError(
            f"{locator!r} is not in the paper's outline; locators look like "
            f"'3.2.1', 'figure4', 'table3 (A)' or {_WHOLE!r}"
        )
    return locator


Locator = Annotated[str, AfterValidator(check_locator)]


def name_of(locator: str) -> str:
    """Return "§3.2.1" for "3.2.1", "Table 3 (A)" for "table3 (A)", and so on."""
    kind, number = re.findall(r"([a-z-]*)(.*)", locator)[0]
    return gettext(_NAMES[kind]).format(number) if kind else f"§{number}"


def _part(locator: str) -> paper.Part:
    return _WHOLE_PAPER if locator == _WHOLE else paper.outline[locator.split()[0]]


class Quote(Record):
    """A few words of the paper's, and where in the PDF they are."""

    at: Locator
    page: int
    words: Words

    @model_validator(mode="after")
    def _check_page(self) -> Self:
        if self.page not in (pages := _part(self.at).pages):
            listed = ", ".join(map(str, pages))
            raise ValueError(f"{self.at!r} is not on page {self.page} of arXiv v7, but on {listed}")
        return self


def _page_link(text: str, page: int) -> nodes.reference:
    tip = gettext("Page {} of the PDF (arXiv v7)").format(page)
    return nodes.reference("", text, refuri=f"{_PDF}#page={page}", reftitle=tip, classes=["locator"])


def linked_locators(locators: Sequence[str], quotes: Sequence[Quote] = ()) -> list[nodes.Node]:
    """List the places that both versions have, and then those that only arXiv has.

    Each links to its first page, unless it is quoted: a section's deciding words may be overleaf.
    """
    both: list[nodes.Node] = []
    arxiv: list[nodes.Node] = []
    for locator in locators:
        part = _part(locator)
        page = next((quote.page for quote in quotes if quote.at == locator), part.pages[0])
        (both if "neurips" in part.versions else arxiv).append(_page_link(name_of(locator), page))
    groups = [
        [*joined(links, gettext(", ")), nodes.Text(versions)]
        for links, versions in ((both, gettext(" (NeurIPS and arXiv)")), (arxiv, gettext(" (arXiv only)")))
        if links
    ]
    return joined(groups, gettext("; "))


def linked_quote(quote: Quote) -> list[nodes.Node]:
    """The words, in English on both sites, and their page in full: not every PDF viewer follows #page."""
    words = nodes.inline("", f"“{quote.words}”", classes=["language-en"], support_smartquotes=False)
    place = gettext("{}, p. {}").format(name_of(quote.at), quote.page)
    return [words, nodes.Text(" "), _page_link(place, quote.page)]
