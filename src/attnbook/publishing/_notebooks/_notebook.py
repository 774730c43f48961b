"""Make a reader's notebook from a page: prose from its HTML, code and outputs from its run."""

# nbformat has no annotations.
# mypy: allow-untyped-calls, no-warn-return-any

import html
from collections.abc import Iterator, Mapping
from pathlib import Path

from bs4 import BeautifulSoup, Tag
from nbformat import NotebookNode, v4

from attnbook.language import gettext
from attnbook.publishing._notebooks._cells import hidden_cells, shown_cell
from attnbook.publishing._notebooks._prose import Prose

_CUT = "\ue000"  # a private-use character, which marks where the prose is split into cells
_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def notebook(
    body: str,
    executed: NotebookNode,
    shown: list[int],
    opening: list[NotebookNode],
    address: str,
    images: Mapping[str, Path],
) -> NotebookNode:
    """``shown`` lists the cells of ``executed`` that the page's ``body`` shows, by index.

    ``images`` gives the file behind each image's address in ``body``.
    """
    page = BeautifulSoup(body, "html.parser")
    cuts: list[list[NotebookNode]] = []

    def cut(cells: list[NotebookNode]) -> Tag:
        cuts.append(cells)
        return page.new_tag("p", string=f"{_CUT}{len(cuts) - 1}{_CUT}")

    def hidden_after(index: int) -> list[NotebookNode]:
        following = executed.cells[index + 1 : next((i for i in shown if i > index), None)]
        return [kept for cell in following if cell.cell_type == "code" for kept in hidden_cells(cell)]

    for index, element in zip(shown, page.select("div.cell.docutils"), strict=True):
        alt = " ".join(str(image["alt"]) for image in element.select("img[alt]"))
        cell = shown_cell(executed.cells[index], alt, folded=bool(element.find_parent(class_="solution")))
        captions = [caption.extract() for caption in element.select(".cell_output > figure > figcaption")]
        element.replace_with(cut([cell]), *captions, cut(hidden_after(index)))
    for exercise in page.select("div.exercise"):
        stubs = exercise.select("div.highlight-python:not(.library-source)")
        for stub in stubs:
            stub.replace_with(cut([_to_fill_in(stub.get_text().strip())]))
        if not stubs:
            exercise.append(cut([_to_fill_in("# " + gettext("Work out your answer here."))]))

    prose = Prose(address, images)
    references = _references(page)
    for solution in page.select("details.solution"):
        title = solution.summary.extract().get_text() if solution.summary else ""
        solution.replace_with(
            cut([_fold(title, cell) for cell in _cells(prose.markdown(str(solution)), cuts)])
        )
    cells = [*opening, *hidden_after(-1), *_cells(prose.markdown(str(page) + references), cuts)]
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


def _fold(title: str, cell: NotebookNode) -> NotebookNode:
    """A solution stays in its place, since later cells may use what it defines."""
    if cell.cell_type == "markdown":
        cell.source = f"<details><summary>{html.escape(title)}</summary>\n\n{cell.source}\n\n</details>"
    else:
        cell.source = f"# {title}\n{cell.source}"  # Jupyter shows a folded cell's first line
    cell.metadata["tags"] = ["solution"]
    return cell


def _references(page: BeautifulSoup) -> str:
    """On the site a citation links to the full reference. A notebook has to carry it."""
    works = sorted({html.escape(str(link["title"])) for link in page.select(".bibtex-citation a[title]")})
    items = "".join(f"<li>{work}</li>" for work in works)
    return f"<h2>{gettext('Works cited')}</h2><ul>{items}</ul>" if works else ""
