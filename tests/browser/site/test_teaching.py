"""The teaching page leads to what a lecturer shows."""

from attnbook.publishing._syntax._contents import parts

from ...built import DOCS, LANGUAGE

COURSE = [page for part in parts(DOCS / "en")[:3] for page in part]


def test_the_meetings_link_to_every_deck_and_widget_of_the_course(built_site, parsed, language):
    folder = built_site / language
    links = parsed(folder / "teaching.html").select('[id^="teaching-meeting-"] a')
    wanted = {f"slides/{page}.html" for page in COURSE}
    for page in COURSE:
        wanted |= {
            f"{page}.html#{root['id']}" for root in parsed(folder / f"{page}.html").select(".ab-widget")
        }
    assert wanted - {link["href"] for link in links} == set()


def test_a_link_lands_on_its_widget_or_its_refresher(visit, hosted):
    for anchor in ("widget-evict-the-sink", "widget-sampling-settings", "start-gradients"):
        tab = visit(f"{hosted}{LANGUAGE}/teaching.html", width=1280)
        tab.locator(f'a[href$="#{anchor}"]').first.click()
        tab.wait_for_url(f"**#{anchor}")
        target = f"document.getElementById('{anchor}')"
        tab.wait_for_function(f"Math.abs({target}.getBoundingClientRect().top - 100) < 100")
        assert tab.evaluate(f"{target}.offsetHeight") > 300, "it is open"
