"""Each chapter's deck, and the ways to turn it. `visit` fails on console errors and outside requests."""

from io import BytesIO

import pytest
from pypdf import PdfReader

from ...built import LANGUAGE, is_finished_chapter
from ..slide_checks import OVERFLOWING, READY

SHRUNK_WIDGETS = """[...document.querySelectorAll(".ab-widget")]
  .filter((root) => root.getBoundingClientRect().width < 0.9 * root.offsetWidth).map((root) => root.id)"""


@pytest.fixture
def present(visit, built_site):
    def present(page, width=1280, root=None, **options):
        tab = visit((root or f"{built_site.as_uri()}/") + page, width=width, **options)
        tab.wait_for_function(READY)
        return tab

    return present


@pytest.fixture
def deck(built_site, language, name):
    if not is_finished_chapter(name):
        pytest.skip("not a chapter")
    return f"{language}/slides/{name}.html"


def shown(tab):
    (sheet,) = tab.locator(".sheet:visible").all()
    return int(sheet.get_attribute("id").removeprefix("slide-"))


def test_nothing_overflows_a_slide_on_screen_or_on_paper(present, deck):
    tab = present(deck)
    assert tab.evaluate(OVERFLOWING) == []
    assert tab.evaluate(SHRUNK_WIDGETS) == []
    assert tab.evaluate("[...document.images].filter((image) => !image.naturalWidth).length") == 0
    tab.emulate_media(media="print")
    assert tab.evaluate(OVERFLOWING) == []


def test_a_deck_has_the_chapter_in_the_house_style(built_site, parsed, deck, language, name):
    chapter, slides = parsed(built_site / language / f"{name}.html"), parsed(built_site / deck)
    sheets = slides.select(".sheet")
    kinds = [sheet["data-kind"] for sheet in sheets]

    def pictures(page):
        return {each["id"] for each in page.select("figure[id]:not(.solution *), .ab-widget")}

    assert chapter.select_one(f'h1 + .take-away a[href="slides/{name}.html"]')
    assert pictures(slides) == pictures(chapter)
    assert all(line.text.strip() for line in slides.select("figure + p"))
    assert any(mark in sheets[1].text for mark in ("?", "？", "か。")), "it opens with a question"
    assert slides.select("div.math, pre")
    assert {kinds[place - 1] for place, kind in enumerate(kinds) if kind == "widget"} == {"ask"}
    assert "summary" in kinds
    assert "]{." not in chapter.article.text, "a mark shows as text"


def test_the_check_sees_an_overflow(present):
    tab = present(f"{LANGUAGE}/slides/soft-lookup.html")
    tab.locator("#slide-2 p").last.evaluate("(line) => line.append(' more'.repeat(400))")
    tab.locator("#slide-4 pre").first.evaluate("(code) => code.append('x'.repeat(200))")
    assert tab.evaluate(OVERFLOWING) == ["slide-2", "slide-4"]


def test_turning_by_keyboard(present, root, serious_findings):
    tab = present(f"{LANGUAGE}/slides/soft-lookup.html", root=root)
    last = tab.locator(".sheet").count()
    presses = [("ArrowLeft", 1), ("ArrowRight", 2), ("Space", 3), ("Shift+Space", 2), ("Alt+ArrowDown", 2)]
    for key, place in [*presses, ("End", last), ("PageDown", last), ("PageUp", last - 1)]:
        tab.keyboard.press(key)
        assert shown(tab) == place, key
    assert serious_findings(tab, preload=False) == []
    tab.reload()
    assert shown(tab) == last - 1
    tab.click("#language-switch")
    tab.wait_for_function(READY)
    assert (tab.get_attribute("html", "lang") != LANGUAGE, shown(tab)) == (True, last - 1)
    tab.click("#to-chapter")
    tab.wait_for_url("**/soft-lookup.html#soft-lookup-sentence")


def test_a_widget_is_live_and_keeps_its_keys(present):
    tab = present(f"{LANGUAGE}/slides/softmax.html#widget-score-sliders")
    place, status = shown(tab), tab.locator(".shown .ab-status")
    before = status.inner_text()
    tab.locator(".shown input[type=range]").first.press("ArrowRight")
    assert (shown(tab), status.inner_text() != before) == (place, True)
    tab.keyboard.press("Escape")
    tab.keyboard.press("ArrowRight")
    assert shown(tab) == place + 1
    tab.keyboard.press("ArrowLeft")
    tab.locator(".shown input[type=range]").first.press("PageUp")
    assert shown(tab) == place - 1


def test_turning_by_touch(present):
    tab = present(f"{LANGUAGE}/slides/soft-lookup.html#widget-fruit-lookup", width=800, has_touch=True)
    place, touch = shown(tab), tab.context.new_cdp_session(tab)

    def swipe(selector, across):
        box = tab.locator(selector).bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        for kind, points in [("Start", [x]), ("Move", [x + across / 2]), ("Move", [x + across]), ("End", [])]:
            touches = [{"x": point, "y": y} for point in points]
            touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})

    sheet = tab.locator(".shown").bounding_box()
    assert (sheet["x"], sheet["width"], sheet["height"]) == pytest.approx((0, 800, 450))
    swipe(".shown .ab-handle", 60)
    assert shown(tab) == place
    assert tab.locator(".ab-widget").evaluate("(root) => root.widget.state.query[0]") > 2
    swipe(".shown footer", -120)
    assert shown(tab) == place + 1
    swipe(".shown", 120)
    tab.tap("#previous")
    assert shown(tab) == place - 1


def test_a_deck_prints_one_slide_a_page(present):
    tab = present(f"{LANGUAGE}/slides/soft-lookup.html#slide-3", color_scheme="dark")
    count = tab.locator(".sheet").count()
    pages = PdfReader(BytesIO(tab.pdf(prefer_css_page_size=True))).pages
    assert len(pages) == count
    assert all(page.mediabox.width / page.mediabox.height == pytest.approx(16 / 9) for page in pages)
    assert all(f"{number} / {count}" in page.extract_text() for number, page in enumerate(pages[1:], 2))


def test_without_javascript_the_slides_follow_one_another(visit, built_site):
    tab = visit((built_site / LANGUAGE / "slides/soft-lookup.html").as_uri(), java_script_enabled=False)
    assert tab.locator(".sheet:visible").count() == tab.locator(".sheet").count() > 1
    assert tab.locator(".ab-still").is_visible()
