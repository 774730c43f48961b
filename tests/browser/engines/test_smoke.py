"""The site works at all in Firefox and in WebKit. The tests in Chromium go into detail."""

import pytest

from ...built import LANGUAGE, LANGUAGES
from ..slide_checks import OVERFLOWING, READY

CHAPTER = f"{LANGUAGE}/kernel-regression.html"
MENU_LINK = "#site-menu a"


@pytest.mark.parametrize(("language", "width"), list(zip(LANGUAGES, [1280, 390], strict=False)))
def test_a_chapter_reads(tab, language, width):
    tab.open(f"{language}/kernel-regression.html", width)
    tab.find("article h1")
    assert bool(tab.sees(MENU_LINK)) == (width == 1280)
    assert tab.run("const page = document.documentElement; return page.scrollWidth <= page.clientWidth")
    tab.scroll_to("article figure img")
    tab.until('document.querySelector("article figure img").naturalWidth > 0')


def test_a_widget_follows_a_drag(tab):
    widget = '[data-widget="kernel-fit"]'
    status = f"document.querySelector('{widget} .ab-status').textContent"
    tab.open(CHAPTER)
    x, y = tab.scroll_to(f"{widget} .ab-handle")
    before = tab.run(f"return {status}")
    tab.press((x, y), (x - 20, y), (x - 40, y))
    tab.until(f"{status} !== {before!r}")
    assert tab.find(f"{widget} .ab-handle")[0] == pytest.approx(x - 40, abs=4)


@pytest.mark.parametrize("closed_by", ["its button", "a click outside"])
def test_the_menu_opens_and_closes(tab, closed_by):
    tab.open(CHAPTER)
    assert not tab.sees(MENU_LINK)
    button = tab.find("#menu-button")
    tab.press(button)
    tab.find(MENU_LINK)
    tab.press(button if closed_by == "its button" else (365, 400))
    tab.lose(MENU_LINK)
    tab.find("article h1")


def test_search_finds_a_chapter(tab):
    tab.open(f"{LANGUAGE}/search.html")
    tab.press(tab.find('input[type="search"]'))
    tab.type("softmax")
    tab.press(tab.find('#search-results a[href^="softmax.html"]'))
    tab.until('location.pathname.endsWith("/softmax.html")')


def test_slides_fit_and_turn(tab):
    tab.open(f"{LANGUAGE}/slides/kernel-regression.html", 1280)
    tab.until(f"({READY})()")
    assert tab.run(f"return ({OVERFLOWING})()") == []
    tab.type(" ")
    tab.find("#slide-2 h2")
    tab.run('location.hash = "widget-kernel-fit"')
    x, y = tab.find(".ab-handle")
    tab.press((x, y), (x - 20, y), (x - 40, y))
    assert tab.find(".ab-handle")[0] == pytest.approx(x - 40, abs=6)
