"""What goes into one PDF: the whole book in a language, or a handout."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from bs4 import BeautifulSoup

from attnbook.language import LANGUAGES
from attnbook.publishing._errors import BuildError


def languages_of(site: Path) -> list[str]:
    if languages := [code for code in LANGUAGES if (site / code / "index.html").is_file()]:
        return languages
    raise BuildError(f"{site} holds no built site: run `attnbook build` first, or name its folder")


@dataclass(frozen=True)
class Edition:
    """The ``chosen`` pages of the built language in ``folder``, or else all of them."""

    folder: Path
    chosen: Sequence[str] = ()
    solutions: bool = True

    def __post_init__(self) -> None:
        if not (self.folder / "index.html").is_file():
            raise BuildError(f"there is no book in {self.folder}: run `attnbook build` first")
        for name in self.chosen:
            if name not in self.parts:
                raise BuildError(f"there is no page {name!r} to print; the book has {', '.join(self.parts)}")

    def read(self, name: str) -> BeautifulSoup:
        return BeautifulSoup((self.folder / f"{name}.html").read_text(encoding="utf-8"), "html.parser")

    @cached_property
    def front(self) -> BeautifulSoup:
        return self.read("index")

    @cached_property
    def parts(self) -> dict[str, str]:
        """All the book's pages in the menu's order, each with the title of its part, if it is in one."""
        parts = {"index": ""}
        for listing in self.front.select("#site-menu > ul"):
            caption = listing.find_previous_sibling()
            for link in listing.select(":scope > li > a.internal"):
                name = str(link["href"]).removesuffix(".html")
                parts[name] = caption.text if caption and caption.name == "p" else ""
        return parts

    @property
    def language(self) -> str:
        return self.folder.name

    @property
    def pages(self) -> list[str]:
        return [name for name in self.parts if name in self.chosen or not self.chosen]

    @property
    def file_name(self) -> str:
        """Only the whole book, with its solutions, is attnbook-<language>.pdf."""
        names = [name.replace("/", "-") for name in self.pages if self.chosen]
        if len(names) > 4:
            names = [names[0], f"{len(names) - 2}-more", names[-1]]
        words = ["attnbook", self.language, "+".join(names), "" if self.solutions else "no-solutions"]
        return "-".join(filter(None, words)) + ".pdf"
