import pytest

from attnbook._browser._page import Page


class Reader:
    """A step is source, (kind, source) or (kind, source, further fields). Its place is its number."""

    def __init__(self, *steps):
        program = []
        for place, step in enumerate(steps):
            kind, source, *more = ("cell", step) if isinstance(step, str) else step
            program.append({"kind": kind, "source": source, "place": place, **dict(*more)})
        self.started = []
        self.page = Page(lambda event: "started" in event and self.started.append(event["started"]))
        self.page.open(program)

    def run(self, place, edits=None):
        self.started.clear()
        self.reply = self.page.run(place, (edits or {}).items())
        return "".join(output.get("text", "") for output in self.reply["outputs"])

    def follow(self, number, edits):
        self.started.clear()
        return self.page.follow(number, edits.items())


@pytest.fixture(scope="session")
def page():
    return Reader
