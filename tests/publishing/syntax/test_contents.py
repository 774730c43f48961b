"""What the real book keeps by hand still fits its contents."""

import re

import pytest

from attnbook.language import LANGUAGES
from attnbook.publishing._output._places import book_sources
from attnbook.publishing._syntax._contents import chapters, parts

NUMERALS = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X"]


def test_both_languages_have_the_same_chapters_in_the_same_parts():
    assert parts(book_sources() / "en") == parts(book_sources() / "ja")


def test_every_chapter_has_the_summary_by_which_other_tests_find_it():
    folder = book_sources() / "en"
    finished = [
        page.stem for page in folder.glob("*.md") if f"({page.stem}-summary)=" in page.read_text("utf-8")
    ]
    assert sorted(finished) == sorted(chapters(folder))


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_teaching_page_gives_the_prerequisites_of_every_part(language):
    folder = book_sources() / language
    page = (folder / "teaching.md").read_text(encoding="utf-8")
    table = page.partition("(teaching-prerequisites)=")[2].partition(")=")[0]
    assert re.findall(r"^\|[^|]* ([IVX]+) ", table, re.MULTILINE) == NUMERALS[: len(parts(folder))]
