import json
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from attnbook.widgets import plot
from attnbook.widgets._plot import _ticks


def data(widget):
    return json.loads(re.search(r'application/json">(.*?)</script>', widget.html)[1])["data"]


def test_curves_are_named_and_gaps_are_kept():
    shown = data(plot([0, 1], [[1], [2]], [np.nan, np.inf], fit=[3, 4], dots=([5, 6], [7, np.nan])))
    assert shown["curves"] == [["y1", [1, 2]], ["y2", [None, None]], ["fit", [3, 4]]]
    assert (shown["dots"], shown["xTicks"]) == ([[5, 7]], ["0", "2", "4", "6"])
    assert data(plot([0, 1], [[1, 2], [3, 4]]))["curves"] == [["y1", [1, 3]], ["y2", [2, 4]]]
    alone = data(plot([5, 3]))
    assert (alone["x"], alone["curves"]) == ([0, 1], [["y", [5, 3]]])


@given(st.lists(st.floats(-1e300, 1e300), min_size=1, max_size=3))
def test_a_few_rising_ticks_span_the_data(numbers):
    ticks = np.array(_ticks(np.array(numbers)), dtype=float)
    slack = 1e-6 * np.ptp(ticks)
    assert 2 <= len(ticks) <= 8
    assert (np.diff(ticks) > 0).all()
    assert ticks[0] - slack <= min(numbers) <= max(numbers) <= ticks[-1] + slack


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        (([1, 2], [1]), {}, r"y must have shape \(2,\), got \(1,\)"),
        ((np.eye(2), [1, 2]), {}, r"x must have shape \(n,\)"),
        (([],), {}, "from 1 to 10,000 points"),
        ((np.zeros(10_001),), {}, "got 10,001"),
        (([1],) * 10, {}, "at most 8 curves"),
        (([np.nan], [1]), {}, "x must be finite"),
        (([1], [1]), {"y": [2]}, "another keyword"),
        (([1],), {"dots": ([1], [1, 2])}, "the y of dots"),
        (([1], [1], "r--"), {}, "y2 must hold real numbers"),
    ],
)
def test_bad_input_is_named(arguments, options, message):
    with pytest.raises((ValueError, TypeError), match=message):
        plot(*arguments, **options)
