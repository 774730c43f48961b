"""Links, anchors and metadata, read from the built files."""

import re
from collections import Counter
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest

from ...built import LANGUAGES

PUBLISHED = Path(__file__).with_name("published.txt").read_text(encoding="utf-8").split()
UNWRITTEN = tuple(f"../{language}/" for language in ("en", "ja") if language not in LANGUAGES)  # in a draft


@pytest.fixture(scope="module")
def ids(parsed):
    return cache(lambda page: Counter(element["id"] for element in parsed(page).find_all(id=True)))


def test_no_link_or_anchor_is_dead(built_site, parsed, ids, language, name):
    page = built_site / language / f"{name}.html"
    elements = parsed(page).select("[href], [src]")
    dead = []
    for link in {element.get("href") or element["src"] for element in elements}:
        address = urlsplit(link)
        if address.scheme or link.startswith(UNWRITTEN):
            continue
        target = (page.parent / unquote(address.path)).resolve() if address.path else page
        anchor = unquote(address.fragment)
        if not (target.is_relative_to(built_site) and target.is_file()) or (
            anchor and anchor not in ids(target)
        ):
            dead.append(link)
    assert dead == []


def test_stylesheets_name_only_files_of_the_site(built_site):
    named = [
        sheet.parent / address
        for sheet in built_site.rglob("*.css")
        for address in re.findall(r"""url\(["']?(?!["']?data:)([^)"']+)""", sheet.read_text(encoding="utf-8"))
    ]
    assert named, "the font of the formulas, at least"
    assert [file for file in named if not file.is_file()] == []


def test_ids_are_unique(built_site, ids, language, name):
    assert [id for id, count in ids(built_site / language / f"{name}.html").items() if count > 1] == []


def test_metadata(built_site, parsed, language, name):
    document = parsed(built_site / language / f"{name}.html")
    assert document.html["lang"] == language
    assert len(document.select_one("meta[name=description]")["content"]) >= 15
    assert document.select_one("link[rel=icon]")
    alternates = {link["hreflang"]: link["href"] for link in document.select("link[rel=alternate]")}
    assert all(alternates[code].endswith(f"/{code}/{name}.html") for code in LANGUAGES)


def test_published_addresses_still_exist(built_site, ids, language):
    present = {f"slides/{deck.name}" for deck in (built_site / language / "slides").glob("*.html")}
    for page in (built_site / language).glob("*.html"):
        present |= {page.name, *(f"{page.name}#{id}" for id in ids(page))}
    assert [address for address in PUBLISHED if address not in present] == []


def test_every_page_is_on_the_published_list(built_site):
    unlisted = {page.name for page in built_site.glob("??/*.html")} - set(PUBLISHED)
    assert not unlisted, "run: nox -s promise"
