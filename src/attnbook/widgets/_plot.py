"""The reader's own curves. It is a widget, so it also works in the page, where matplotlib does not."""

import numpy as np
from numpy.typing import ArrayLike

from attnbook.figures._curves import curves_and_dots
from attnbook.language import gettext as _
from attnbook.ops._types import Array
from attnbook.widgets._widget import Widget, widget

_MOST_CURVES, _MOST_POINTS = 8, 10_000


def _numbers(name: str, given: ArrayLike, length: int | None = None) -> Array:
    """One row of numbers, with NaN in place of infinities."""
    array = np.asarray(given)
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{name} must hold real numbers, got {array.dtype}")
    row = array[:, 0] if array.shape[1:] == (1,) else array
    if row.ndim != 1 or len(row) != (length or len(row)):
        raise ValueError(f"{name} must have shape ({length or 'n'},), got {array.shape}")
    if not 0 < len(row) <= _MOST_POINTS:
        raise ValueError(f"{name} must have from 1 to {_MOST_POINTS:,} points, got {len(row):,}")
    return np.where(np.isfinite(row), row, np.nan).astype(np.float64)


def _ticks(*rows: Array) -> list[str]:
    """A few round numbers, from below the data to above it.

    >>> _ticks(np.array([0.1, 0.9])), _ticks(np.array([3e6]))
    (['0', '0.2', '0.4', '0.6', '0.8', '1'], ['1e6', '2e6', '3e6', '4e6', '5e6'])
    """
    known = [number for row in rows for number in row.tolist() if not np.isnan(number)] or [0]
    low, high = min(known), max(known)
    if high - low <= 1e-9 * abs(high):
        low, high = low - (abs(low) / 2 or 1), high + (abs(high) / 2 or 1)
    power = 10 ** np.floor(np.log10(high / 5 - low / 5))
    step = next(factor * power for factor in (1, 2, 5, 10) if factor * power >= high / 5 - low / 5)
    ticks = (step * count for count in range(int(np.floor(low / step)), int(np.ceil(high / step)) + 1))
    return [
        np.format_float_positional(tick, 10, fractional=False, trim="-")
        if tick == 0 or 1e-3 <= abs(tick) < 1e5
        else np.format_float_scientific(tick, 9, trim="-", exp_digits=1).replace("+", "")
        for tick in ticks
    ]


def _with_gaps(row: Array) -> list[float | None]:
    return [None if np.isnan(number) else number for number in row.tolist()]


def plot(
    x: ArrayLike, /, *curves: ArrayLike, dots: tuple[ArrayLike, ArrayLike] | None = None, **named: ArrayLike
) -> Widget:
    """Draw up to 8 curves of up to 10,000 points. In the book's pages it needs no import.

    Args:
        x: Shape (n,). Given alone, it is taken for the curves, and drawn over 0, 1, 2, ...
        curves: Each of shape (n,), or (n, k) for k curves. NaN and infinity leave a gap.
        dots: The x and the y of points to scatter under the curves.
        named: More curves, shown in the legend under their keywords.

    >>> plot([0, 1, 2], square=[0, 1, 4], dots=([1, 2], [2, 3]))
    Widget(name='plot')
    """
    if not curves and not named:
        x, curves = np.arange(len(np.atleast_1d(x))), (x,)
    places = _numbers("x", x)
    curves = tuple(row for y in map(np.asarray, curves) for row in (y.T if y.ndim == 2 else [y]))
    given = {f"y{number}" if len(curves) > 1 else "y": y for number, y in enumerate(curves, 1)} | named
    if len(curves) + len(named) > _MOST_CURVES:
        raise ValueError(f"at most {_MOST_CURVES} curves can be told apart, got {len(curves) + len(named)}")
    if len(given) < len(curves) + len(named):
        raise ValueError("y, y1, y2, ... name the curves without a keyword: choose another keyword")
    if np.isnan(places).any():
        raise ValueError("x must be finite")
    lines = {name: _numbers(name, y, len(places)) for name, y in given.items()}
    dot_x: Array = np.empty(0)
    dot_y = dot_x
    if dots is not None:
        if len(dots) != 2:
            raise ValueError(f"dots must be a pair (x, y), got {len(dots)} items")
        dot_x = _numbers("the x of dots", dots[0])
        dot_y = _numbers("the y of dots", dots[1], len(dot_x))
    return widget(
        "plot",
        title=_("Your plot"),
        hint=_("Move the slider to read off values."),
        state={"point": len(places) // 2},
        data={
            "x": places.tolist(),
            "curves": [[name, _with_gaps(y)] for name, y in lines.items()],
            "dots": [dot for dot in np.column_stack([dot_x, dot_y]).tolist() if np.isfinite(dot).all()],
            "xTicks": _ticks(places, dot_x),
            "yTicks": _ticks(dot_y, *lines.values()),
        },
        text={"curves": _("Curves"), "status": _("At x = {x}: {values}.")},
        still=curves_and_dots(places, lines, dot_x, dot_y),
        alt=_("Curves over x: {names}.").format(names=", ".join(lines)),
    )
