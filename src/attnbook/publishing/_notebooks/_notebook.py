"""Make a reader's notebook from a page: prose from its HTML, code and outputs from its run."""

# nbformat has no annotations.
# mypy: allow-untyped-calls, no-warn-return-any

import html
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from bs4 import BeautifulSoup, Tag
from nbformat import NotebookNode, v4

from attnbook.language import gettext
from attnbook.publishing._notebooks._cells import AsPng, as_text, hidden_cells, shown_cell
from attnbook.publishing._notebooks._prose import Prose

_CUT = "\ue000"  # a private-use character, which marks where the prose is split into cells
_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


class Code(NamedTuple):
    """The cells that a page shows, as they ran, and its hidden ones by the ``data-place`` of their marks."""

    shown: list[NotebookNode]
    hidden: Mapping[str, str]


def notebook(body: str, code: Code, opening: list[NotebookNode], prose: Prose, as_png: AsPng) -> NotebookNode:
    page = BeautifulSoup(body, "html.parser")
    cuts: list[list[NotebookNode]] = []

    def cut(cells: list[NotebookNode]) -> Tag:
        cuts.append(cells)
        return page.new_tag("p", string=f"{_CUT}{len(cuts) - 1}{_CUT}")

    for ran, element in zip(code.shown, page.select("div.cell.docutils"), strict=True):
        alt = " ".join(str(image["alt"]) for image in element.select("img[alt]"))
        captions = [caption.extract() for caption in element.select(".cell_output > figure > figcaption")]
        element.replace_with(cut([shown_cell(ran, alt, as_png)]), *captions)
    for mark in page.select("div[hidden][data-place]"):
        # As in the page's own Python, nothing outside a solution may use what it defines.
        if not mark.find_parent(class_="solution"):
            mark.replace_with(cut(hidden_cells(code.hidden[str(mark["data-place"])])))
    for exercise in page.select("div.exercise"):
        stubs = exercise.select("div.highlight-python:not(.library-source)")
        for stub in stubs:
            stub.replace_with(cut([_to_fill_in(stub.get_text().strip())]))
        if not stubs:
            exercise.append(cut([_to_fill_in("# " + gettext("Work out your answer here."))]))

    references = _references(page)
    for solution in page.select("details.solution"):
        title = solution.summary.extract().get_text() if solution.summary else ""
        solution.replace_with(cut([_fold(title, _cells(prose.markdown(str(solution)), cuts))]))
    cells = [*opening, *_cells(prose.markdown(str(page) + references), cuts)]
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"  # in place of a random one, so that builds repeat
    return v4.new_notebook(cells=cells, metadata={"kernelspec": _KERNEL, "language_info": {"name": "python"}})


def _cells(markdown: str, cuts: list[list[NotebookNode]]) -> Iterator[NotebookNode]:
    """Split at the marks, and put in the cells that each one stands for."""
    for position, part in enumerate(markdown.split(_CUT)):
        if position % 2:
            yield from cuts[int(part)]
        elif part.strip():
            yield v4.new_markdown_cell(part.strip())


def _to_fill_in(code: str) -> NotebookNode:
    return v4.new_code_cell(code, metadata={"tags": ["exercise"]})


def _fold(title: str, cells: Iterator[NotebookNode]) -> NotebookNode:
    """A solution is text. As code it would replace the reader's answer, and only some editors fold code."""
    text = "\n\n".join(as_text(cell) if cell.cell_type == "code" else cell.source for cell in cells)
    folded = f"<details><summary>{html.escape(title)}</summary>\n\n{text}\n\n</details>"
    return v4.new_markdown_cell(folded, metadata={"tags": ["solution"]})


def _references(page: BeautifulSoup) -> str:
    """On the site a citation links to the full reference. A notebook has to carry it."""
    works = sorted({html.escape(str(link["title"])) for link in page.select(".bibtex-citation a[title]")})
    items = "".join(f"<li>{work}</li>" for work in works)
    return f"<h2>{gettext('Works cited')}</h2><ul>{items}</ul>" if works else ""
