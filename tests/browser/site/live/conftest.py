"""Cells as a reader uses them. These tests fail on a site that was built without its Python."""

import pytest
from playwright.sync_api import expect

LONG = 300_000  # ms: starting Python and training a model, on a slow and busy machine


class Cell:
    def __init__(self, root):
        self.root = root
        self.editor, self.output = root.get_by_role("textbox"), root.locator("[data-output]")
        self.status = root.locator(".live-status [role=status]")

    def button(self, action):
        return self.root.locator(f"[data-action={action}]")

    def start(self, code=None):
        if code is not None:
            self.editor.fill(code)
        self.status.evaluate("(status) => status.replaceChildren()")
        self.button("run").click()

    def finish(self):
        expect(self.status).not_to_be_empty(timeout=LONG)
        expect(self.button("stop")).to_be_hidden(timeout=LONG)
        return self.output.inner_text()

    def run(self, code=None):
        self.start(code)
        return self.finish()

    def change(self, old, new):
        assert old in self.editor.input_value()
        return self.run(self.editor.input_value().replace(old, new))


class Reader:
    def __init__(self, tab):
        self.tab = tab
        tab.wait_for_selector(".live-help")

    def exercise(self, name):
        return Cell(self.tab.locator(f"[data-exercise={name}]"))

    def scratch(self):
        return Cell(self.tab.locator("[data-answer]:not([data-exercise])").first)

    def cell(self, code):
        place = self.tab.locator("[data-cell]", has_text=code).first.get_attribute("data-place")
        return Cell(self.tab.locator(f'[data-place="{place}"]'))

    def progress(self):
        return self.tab.locator("#site-menu a.current .live-progress")


@pytest.fixture
def read(visit, hosted, built_site):
    """Open a page on a phone: in a fresh profile, or in a second tab `beside` another reader."""
    assert (built_site / "_python").is_dir(), "the build could not fetch Python for the browser"

    def read(page, beside=None, **options):
        if beside is None:
            return Reader(visit(hosted + page, has_touch=True, **options))
        tab = beside.tab.context.new_page()
        tab.goto(hosted + page)
        return Reader(tab)

    return read
