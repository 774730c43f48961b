"""What follows the chapters: the solutions, and the works that a handout cites."""

import re
from collections.abc import Sequence

from bs4 import Tag

from attnbook.publishing._site._messages import translate
from attnbook.publishing._site.pdf._paper import anchor, element


def page_pointer(sentence: str, target: str) -> Tag:
    """A link, whose sentence has a gap at ``{}`` for the number of the target's page."""
    before, _, after = sentence.partition("{}")
    link = element("a", kind="pointer", href=f"#{target}")
    link.extend([before, element("span", kind="folio"), after])
    return link


def take_solutions(chapters: Sequence[Tag], language: str) -> list[Tag]:
    """Move any solutions to a chapter of their own. Each and its exercise give the other's page."""
    back = _chapter("solutions", translate(language, "Solutions"))
    for chapter in chapters:
        if solutions := chapter.select("details.solution"):
            section = element("section", id=anchor("_solutions", str(chapter["id"])))
            section.append(element("h2", chapter.select("h1")[0].text))
            for solution in solutions:
                _point_both_ways(solution, language)
            section.extend(solutions)
            back.append(section)
    return [back] if back.section else []


def _point_both_ways(solution: Tag, language: str) -> None:
    summary = solution.select("summary")[0]
    for exercise in solution.find_all_previous(class_="exercise"):
        title = exercise.select(".admonition-title")[0]
        if _number(title) == _number(summary):
            title.append(page_pointer(translate(language, "Solution on page {}"), str(solution["id"])))
            summary.append(page_pointer(translate(language, "Exercise on page {}"), str(exercise["id"])))
            return


def _number(title: Tag) -> list[str]:
    return re.findall(r"\d[\d.]*", title.text)[:1]


def works_cited(chapters: Sequence[Tag], references: Tag) -> list[Tag]:
    """A chapter of those ``references`` that the chapters cite, if they cite any."""
    cited = {link["data-target"] for chapter in chapters for link in chapter.select("a[data-target]")}
    entries = [entry for entry in references.select(".citation") if entry["id"] in cited]
    listing = element("div", kind="citation-list", role="list")
    listing.extend(entries)
    back = _chapter("references", references.select("h1")[0].text)
    back.append(listing)
    return [back] if entries else []


def _chapter(name: str, title: str) -> Tag:
    chapter = element("article", kind="bd-article bd-content", id=anchor(f"_{name}"))
    chapter.append(element("h1", title))
    return chapter
