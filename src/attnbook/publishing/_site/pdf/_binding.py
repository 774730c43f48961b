"""Bind an edition's pages into one HTML document, with a title page and contents."""

from collections.abc import Sequence
from pathlib import Path
from urllib.parse import urljoin

from bs4 import Tag
from jinja2 import Environment, FileSystemLoader

from attnbook.publishing._site._messages import translate
from attnbook.publishing._site.pdf._back_matter import page_pointer, take_solutions, works_cited
from attnbook.publishing._site.pdf._edition import Edition
from attnbook.publishing._site.pdf._paper import for_paper

_TEMPLATES = Environment(loader=FileSystemLoader(Path(__file__).parent), autoescape=True)


def bind(edition: Edition) -> str:
    """Return the document. Its relative addresses are those of a page in the edition's folder."""
    language = edition.language
    pages = {name: edition.read(name) for name in edition.pages}
    sheets = [link["href"] for page in pages.values() for link in page.find_all("link", rel="stylesheet")]
    chapters = [for_paper(page, name, language) for name, page in pages.items()]
    if not edition.solutions:
        for solution in (each for chapter in chapters for each in chapter.select("details.solution")):
            solution.extract()
    back_matter = take_solutions(chapters, language)
    if "references" in edition.parts and "references" not in pages:
        references = for_paper(edition.read("references"), "references", language)
        back_matter += works_cited([*chapters, *back_matter], references)
    _resolve_links([*chapters, *back_matter], edition)
    return _TEMPLATES.get_template("book.html").render(
        language=language,
        say=translate,
        ord=ord,
        book=edition.front.select("article h1")[0].text.removesuffix("#"),
        is_whole=not edition.chosen,
        sheets=dict.fromkeys(sheets),
        chapters=[(edition.parts[name], chapter) for name, chapter in zip(pages, chapters, strict=True)],
        back_matter=[("", chapter) for chapter in back_matter],
    )


def _resolve_links(chapters: Sequence[Tag], edition: Edition) -> None:
    """A link leads within the PDF, or else to the published site if its address is known, or else nowhere."""
    present = {target["id"] for chapter in chapters for target in [chapter, *chapter.find_all(id=True)]}
    published = edition.front.select_one("link[rel=canonical]")
    for link in (link for chapter in chapters for link in chapter.select("a[data-target]")):
        target = str(link.attrs.pop("data-target"))
        full_entry = link.find_parent(class_="only-as-link")
        if target in present and "to-the-site" not in link.get_attribute_list("class"):
            link["href"] = f"#{target}"
            if full_entry:
                link.replace_with(page_pointer(translate(edition.language, "Full entry on page {}"), target))
        elif published:
            link["href"] = urljoin(str(published["href"]), str(link["href"]))
        elif full_entry:  # whose words mean nothing without the link
            full_entry.extract()
        elif link.has_attr("download") and (line := link.find_parent("p")) and line.text == link.text:
            line.extract()
        else:
            link.attrs = {}
            link.name = "span"
