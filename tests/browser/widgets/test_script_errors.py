"""A fault in a widget's script is reported at its own file and line, and ends the wait for the widget."""

import shutil

import pytest
from playwright.sync_api import Error

from attnbook.widgets import _widget, plot

from ..script_errors import describe, with_own_lines


@pytest.fixture
def plant(monkeypatch, tmp_path):
    """Add code to the end of a copy of a script, and return its place."""
    monkeypatch.chdir(tmp_path)
    for name in ("_KIT", "_SCRIPTS"):
        folder = getattr(_widget, name)
        monkeypatch.setattr(_widget, name, shutil.copytree(folder, tmp_path / folder.name))

    def plant(name, code):
        lines = [*(tmp_path / name).read_text(encoding="utf-8").splitlines(), code]
        (tmp_path / name).write_text("\n".join(lines), encoding="utf-8-sig", newline="\r\n")
        return f"{name}:{len(lines)}:"

    return plant


@pytest.mark.parametrize("name", ["_kit/controls.js", "_kit/math.js", "_scripts/plot.js"])
@pytest.mark.parametrize(
    ("code", "error"),
    [("absent(); // no line end", "ReferenceError"), ("if (kit) {", "SyntaxError"), ("}", "SyntaxError")],
)
def test_an_uncaught_error(browser, page, uncaught, plant, name, code, error):
    place = plant(name, code)
    with pytest.raises(Error, match="closed"):  # noqa: PT012, since either step may be the one that is cut short
        page.set_content("<p>\n" * 50 + plot([1, 2]).html)
        page.wait_for_selector("#never")
    report = describe(uncaught.pop(), browser)
    assert error in report
    assert place in report
    assert report.count(".js:") == 1


def test_an_error_in_a_function_that_a_test_calls(mount, plant):
    place = plant("_scripts/plot.js", "window.fail = () => null.length;")
    with pytest.raises(Error) as caught:
        mount(plot([1, 2])).evaluate("() => fail()")
    assert place in with_own_lines(caught.value.message).splitlines()[-1]
