"""The still of a reader's own plot."""

from collections.abc import Mapping

from matplotlib.figure import Figure

from attnbook.figures._drawing import canvas, drawing
from attnbook.figures._palette import MUTED
from attnbook.ops._types import Array


@drawing
def curves_and_dots(x: Array, curves: Mapping[str, Array], dot_x: Array, dot_y: Array) -> Figure:
    figure, axes = canvas(height=3)
    axes.plot(dot_x, dot_y, ".", color=MUTED)
    lines = [axes.plot(x, y, "--" if number >= 4 else "-")[0] for number, y in enumerate(curves.values())]
    names = [name.replace("$", r"\$") for name in curves]  # which would start a formula
    figure.legend(lines, names, loc="outside upper center", ncols=3)
    return figure
