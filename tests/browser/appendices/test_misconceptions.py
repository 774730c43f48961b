"""The filter and the quiz, on the built site, at a phone's width."""

import tomllib

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from attnbook.publishing._output._places import book_sources

TOTAL = len(tomllib.loads((book_sources() / "data/misconceptions.toml").read_text("utf-8"))["misconception"])


@pytest.fixture(params=["en", "ja"])
def address(request, built_site):
    return (built_site / request.param / "misconceptions.html").as_uri()


@pytest.fixture
def opened(page, address):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(address)
    return page


def shown(page):
    return page.locator(".belief:visible").evaluate_all("entries => entries.map(entry => entry.id)")


def test_without_javascript_every_answer_shows_and_no_control_does(browser, address):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(address)
        assert page.locator(".belief-answer:visible").count() == page.locator(".belief").count() == TOTAL
        expect(page.locator(".belief-controls")).to_be_hidden()
        page.locator(".belief-overview summary").first.click()
        page.locator('.belief-overview a[href="#more-heads"]').click()
        expect(page.locator("#more-heads h3")).to_be_in_viewport()


def test_filters_combine_and_say_how_many_are_left(opened):
    everything = shown(opened)
    opened.select_option("[name=verdict]", "true")
    assert shown(opened) == ["averaging-motive", "constant-path"]
    opened.select_option("[name=topic]", "heads")
    assert shown(opened) == ["averaging-motive"]
    expect(opened.locator(".belief-controls [role=status]")).to_contain_text(" 1 ")
    opened.select_option("[name=topic]", "history")
    assert shown(opened) == []
    for menu in ("verdict", "topic"):
        opened.select_option(f"[name={menu}]", "")
    assert shown(opened) == everything


def test_a_link_reaches_an_entry_that_a_filter_hides(opened):
    opened.locator(".belief-overview summary").first.click()
    for _ in range(2):  # the second time, the address does not change
        opened.select_option("[name=topic]", "cost")
        opened.locator('.belief-overview a[href="#more-heads"]').click()
        expect(opened.locator("#more-heads h3")).to_be_in_viewport()
    opened.select_option("[name=topic]", "cost")
    opened.evaluate("location.hash = 'gelu'")
    expect(opened.locator("#gelu h3")).to_be_in_viewport()


def test_the_quiz_gives_nothing_away(opened):
    total = len(shown(opened))
    opened.locator(".belief-overview summary").first.click()
    opened.select_option("[name=verdict]", "true")
    opened.check("[name=quiz]")
    assert len(shown(opened)) == total
    expect(opened.locator(":is(.belief, .belief-overview details) .verdict:visible")).to_have_count(0)
    expect(opened.locator("[name=verdict]")).to_be_disabled()
    opened.uncheck("[name=quiz]")
    expect(opened.locator(".belief-answer:visible")).to_have_count(total)
    expect(opened.locator(".belief-guess")).to_have_count(0)


def test_the_quiz_works_by_keyboard_and_keeps_score(opened):
    messages = opened.locator(".belief-controls").evaluate("form => ({...form.dataset})")
    opened.focus("[name=quiz]")
    for key in ("Space", "Tab", "Tab", "Enter"):  # past the permalink, to the first verdict
        opened.keyboard.press(key)
    result = opened.locator("#it-animal .belief-guess p")
    expect(result).to_be_focused()
    expect(result).to_have_text(f"{messages['right']} {messages['score'].format(right=1, answered=1)}")
    expect(opened.locator(".belief-answer:visible")).to_have_count(1)

    wrong = opened.locator("#more-heads button").last
    reply = messages["wrong"].format(guess=wrong.inner_text())
    wrong.click()
    expect(opened.locator("#more-heads .belief-guess")).to_have_text(
        f"{reply} {messages['score'].format(right=1, answered=2)}"
    )


def test_the_quiz_offers_the_verdict_of_every_entry(opened):
    verdicts = opened.locator(".belief-answer .verdict").all_text_contents()
    opened.check("[name=quiz]")
    assert set(opened.locator("#it-animal button").all_text_contents()) == set(verdicts)


@pytest.mark.parametrize(("address", "scheme"), [("ja", "light"), ("en", "dark")], indirect=["address"])
def test_the_quiz_is_accessible_and_fits_the_screen(page, address, scheme):
    page.set_viewport_size({"width": 360, "height": 740})
    page.emulate_media(color_scheme=scheme)
    page.goto(address)
    page.select_option("[name=topic]", "cost")
    page.check("[name=quiz]")
    page.locator("#kv-cache button").first.click()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert Axe().run(page, context="article").response["violations"] == []
