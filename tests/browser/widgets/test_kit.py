import pytest
from playwright.sync_api import expect

from attnbook.experiments.curve import noisy_curve
from attnbook.figures.kernel_regression import question
from attnbook.widgets import _widget
from attnbook.widgets.kernel_regression import kernel_fit

HOSTILE = "</script><!--<img src=x onerror=alert(1)> \"'& 🍊"


def point(root):
    return root.evaluate("(root) => root.widget.state.point")


def test_words_stay_text(mount, monkeypatch, tmp_path):
    script = 'kit.mount("echo", {compute() {}, build: (ui, data, text) => () => text.word});'
    (tmp_path / "echo.js").write_text(script, encoding="utf-8")
    monkeypatch.setattr(_widget, "_SCRIPTS", tmp_path)
    words = dict.fromkeys(["title", "hint", "alt"], HOSTILE)
    still = question(noisy_curve(), 1)
    root = mount(_widget.widget("echo", state={}, data={}, text={"word": HOSTILE}, still=still, **words))
    assert root.locator(".ab-title, .ab-hint, [role=status]").all_inner_texts() == [HOSTILE] * 3
    assert root.locator("img").get_attribute("alt") == HOSTILE


def test_a_handle_follows_the_mouse_and_stops_at_the_edge(mount, page):
    root = mount(kernel_fit(noisy_curve()))
    tick = root.locator("svg text", has_text="4").first.bounding_box()
    root.locator(".ab-handle").hover()
    page.mouse.down()
    page.mouse.move(tick["x"] + tick["width"] / 2, tick["y"])
    assert point(root) == pytest.approx(4, abs=0.03)
    page.mouse.move(0, 0)
    page.mouse.up()
    page.mouse.move(300, 100)
    assert point(root) == 0


def test_a_handle_follows_a_finger(mount, page):
    root = mount(kernel_fit(noisy_curve()))
    box = root.locator(".ab-handle").bounding_box()
    touch = page.context.new_cdp_session(page)
    for kind, offset in [("touchStart", 22), ("touchMove", 60), ("touchMove", 100)]:
        points = [{"x": box["x"] + offset, "y": box["y"] + 22}]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    page.wait_for_function("document.querySelector('[data-widget]').widget.state.point > 3.3")


@pytest.mark.parametrize(
    ("step", "moves", "ends_at"),
    [((0, -15), 8, None), ((4, -15), 8, None), ((0, 0), 0, 0.2), ((15, 2), 10, 0.2 + 150 / 300)],
    ids=["scroll", "slanting scroll", "tap", "sideways drag"],
)
def test_a_finger_moves_a_slider_unless_it_scrolls(new_context, step, moves, ends_at):
    with new_context(has_touch=True, viewport={"width": 360, "height": 740}) as phone:
        page = phone.new_page()
        style = "<style>body { height: 3000px } .ab-slider { width: 300px }</style>"
        page.set_content(f"<!doctype html>{style}{kernel_fit(noisy_curve()).html}")
        slider, status = page.get_by_label("bandwidth h"), page.get_by_role("status")
        before, box = (slider.input_value(), status.inner_text()), slider.bounding_box()
        x, y = box["x"] + 0.2 * box["width"], box["y"] + box["height"] / 2
        touch = phone.new_cdp_session(page)
        for i in range(moves + 1):
            points = [{"x": x + i * step[0], "y": y + i * step[1]}]
            kind = "touchMove" if i else "touchStart"
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        if moves and ends_at:
            expect(status).not_to_have_text(before[1])  # a drag shows its effect before the finger lifts
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        if ends_at is None:
            page.wait_for_function("scrollY > 0")
            assert (slider.input_value(), status.inner_text()) == before
        else:
            expect(status).not_to_have_text(before[1])
            share = int(slider.input_value()) / int(slider.get_attribute("max"))
            assert share == pytest.approx(ends_at, abs=0.04)


def test_two_copies_on_one_page_are_independent(page):
    page.set_content(kernel_fit(noisy_curve()).html * 2)
    first, second = page.locator("[data-widget]").all()
    second.locator(".ab-handle").press("ArrowRight")
    assert point(first) == 2.5 < point(second)
