"""What a step shows, as data. The page writes it as text; only a widget of the library's brings HTML."""

import io
from collections.abc import Callable
from typing import Any

import numpy as np

from attnbook.exercises import Report
from attnbook.figures import Drawing
from attnbook.language import gettext as _
from attnbook.widgets import Widget

Output = dict[str, Any]

MOST_CHARACTERS = 20_000
_LONGEST_VALUE = 4_000
_DISPLAY_COST = 400  # characters, so that a loop of tables also ends
_TABLE_SIDE = 32


class TooMuchOutput(BaseException):
    """Not an Exception, which the reader's own code, or ``check``, would catch."""


def shortened(text: str, limit: int = _LONGEST_VALUE) -> str:
    return text if len(text) <= limit else f"{text[: limit // 2]} … {text[-limit // 2 :]}"


class Screen(io.TextIOBase):
    """A step's stdout and its ``display``. It hands each output to ``watch`` at once, and keeps it."""

    def __init__(self, watch: Callable[[Output], object]) -> None:
        self.outputs: list[Output] = []
        self._watch = watch
        self._room = MOST_CHARACTERS

    def add(self, output: Output) -> None:
        self.outputs.append(output)
        self._watch(output)

    def write(self, text: str) -> int:
        if fitting := text[: max(self._room, 0)]:
            self.add({"type": "print", "text": fitting})
        self._spend(len(text))
        return len(text)

    def display(self, *things: object) -> None:
        for thing in things:
            self.add(described(thing))
            self._spend(_DISPLAY_COST)

    def warn(self, message: object, category: type[Warning], *where: object) -> None:
        self.add({"type": "warning", "text": shortened(f"{category.__name__}: {message}")})
        self._spend(_DISPLAY_COST)

    def _spend(self, characters: int) -> None:
        self._room -= characters
        if self._room < 0:
            raise TooMuchOutput


def described(thing: object) -> Output:
    match thing:
        case Report():
            return {"type": "verdict", "text": thing.message, "passed": thing.passed}
        case Widget():
            return {"type": "widget", "html": thing.html}
        case Drawing():
            text = _("The book's figures cannot be drawn here. To see a curve, call plot(x, y).")
            return {"type": "figure", "text": text, "drawn": thing.svg}
        case np.ndarray(ndim=2) if thing.size and thing.dtype.kind in "biuf":
            return _table(np.asarray(thing))
    return {"type": "value", "text": shortened(repr(thing))}


def _table(array: np.ndarray[Any, Any]) -> Output:
    corner = array[:_TABLE_SIDE, :_TABLE_SIDE]
    numbers = np.nan_to_num(corner.astype(float), nan=0, posinf=0, neginf=0)
    # An array that the reader has rounded keeps its digits.
    digits = 8 if all(float(f"{number:.8g}") == number for number in numbers.flat) else 3
    text = _("shape {shape}")
    if corner.shape != array.shape:
        text = _("shape {shape}, of which the first {rows} rows and {columns} columns are shown")
    return {
        "type": "table",
        "text": text.format(shape=array.shape, rows=len(corner), columns=corner.shape[1]),
        "rows": [[f"{x:.{digits}g}" if type(x) is float else str(x) for x in row] for row in corner.tolist()],
        "shades": (numbers / (abs(numbers).max() or 1)).round(2).tolist(),
    }
