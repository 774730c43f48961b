"""Where the reader's version of a page differs from the book's."""

from functools import cache

from attnbook._browser._version import Blocked, Version


class Comparison:
    """Steps are given by number. Only code on the way from an edit is run to find an answer."""

    def __init__(self, mine: Version, book: Version) -> None:
        self._mine, self._book = self._both = mine, book
        self._reached = cache(self._find_reached)

    def changes(self, number: int) -> bool:
        if not self._reached(number):
            return False
        if self._mine.steps[number].kind != "output":
            return True
        # A figure's inputs may change in ways that it does not show.
        ours, theirs = (each.result(each.steps[number]) for each in self._both)
        return ours.outputs != theirs.outputs

    def leaves_behind(self, number: int) -> bool:
        """Whether a figure is drawn from an edited cell's data, under a cell whose results have changed.

        ``figures.mixing(text)`` works out its own weights, and knows nothing of the reader's ``x``.
        """
        step = self._mine.steps[number]
        if step.kind != "output" or self._reached(number):
            return False
        setters = {name: self._mine.setter(name, step) for name in step.names.reads}
        if not any(by and by.original and name not in by.names.imports for name, by in setters.items()):
            return False
        above = next(other for other in reversed(self._book.steps[:number]) if other.kind == "cell")
        return any(self._differs(name, number) for name in above.names.sets)

    def _find_reached(self, number: int) -> bool:
        """Whether a step is edited or gets other values."""
        names = dict.fromkeys(name for each in self._both for name in each.needs(each.steps[number]))
        edited = self._mine.steps[number] != self._book.steps[number]
        return edited or any(self._differs(name, number) for name in names)

    def _differs(self, name: str, number: int) -> bool:
        setters = [each.setter(name, each.steps[number]) for each in self._both]
        if not any(setter and self._reached(setter.number) for setter in setters):
            return False
        try:
            ours, theirs = (each.value(name, each.steps[number]) for each in self._both)
        except Blocked:
            return True
        return (ours and ours.fingerprint) != (theirs and theirs.fingerprint)
