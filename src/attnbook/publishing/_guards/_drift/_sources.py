"""The book's bilingual sources: pages, such as ``softmax``, and tables, such as ``glossary.toml``."""

from pathlib import Path

from attnbook.language import LANGUAGES
from attnbook.publishing._fingerprint import pages_in
from attnbook.publishing._guards._drift._pages import page_sections
from attnbook.publishing._guards._drift._tables import table_entries
from attnbook.publishing._guards._drift._text import Line

Section = dict[str, list[Line]]  # by language


def page_names(book: Path, language: str) -> set[str]:
    folder = book / language
    return {page.relative_to(folder).with_suffix("").as_posix() for page in pages_in(folder)}


def sources(book: Path) -> list[str]:
    """A page that only one language has is left to the parity guard."""
    pages = set.intersection(*(page_names(book, language) for language in LANGUAGES))
    return sorted(pages) + sorted(table.name for table in (book / "data").glob("[!.]*.toml"))


def sections(book: Path, source: str) -> dict[str, Section]:
    """Return a page's sections, or a table's entries, by name."""
    if source.endswith(".toml"):
        found = table_entries(book / "data" / source)
    else:
        found = {language: page_sections(book / language, source) for language in LANGUAGES}
    paired: dict[str, Section] = {}
    for language, by_name in found.items():
        for name, lines in by_name.items():
            paired.setdefault(name, {})[language] = lines
    return paired
