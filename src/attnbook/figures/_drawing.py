"""The book's style, and the step from a matplotlib figure to a repeatable SVG."""

import io
import warnings
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, wraps
from typing import Any, ParamSpec

import matplotlib as mpl
import matplotlib.style
from cycler import cycler
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from matplotlib.text import Text

from attnbook.figures._palette import INK, MUTED, SERIES, WEIGHT

_P = ParamSpec("_P")

# A phone shows 5 inches in about 330 pixels, so a point of type becomes about 0.9 of a pixel.
WIDTH = 5.0
SMALLEST_TYPE = 10

WEIGHT_MAP = LinearSegmentedColormap.from_list("weight", ["white", WEIGHT, "#4A1038"])


@cache
def _style() -> dict[str, Any]:
    from importlib.metadata import distribution  # slow to import, and a browser never draws

    # Located, not imported: importing the package would change the font of the reader's own plots.
    font = distribution("matplotlib-fontja").locate_file("matplotlib_fontja/fonts/ipaexg.ttf")
    fontManager.addfont(str(font))
    return {
        "font.family": ["DejaVu Sans", "IPAexGothic"],
        "font.size": 11,
        "text.color": INK,
        "axes.titlesize": 11,
        "axes.titlelocation": "left",
        "axes.edgecolor": MUTED,
        "axes.labelcolor": INK,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.prop_cycle": cycler(color=SERIES),
        "xtick.labelsize": 10,
        "ytick.labelsize": 10,
        "lines.linewidth": 1.8,
        "legend.fontsize": 10.5,
        "legend.frameon": False,
        "legend.columnspacing": 1.2,
        "legend.handlelength": 1.7,
        "image.interpolation": "none",
        "figure.constrained_layout.use": True,
        "svg.hashsalt": "attnbook",
    }


@dataclass(frozen=True)
class Drawing:
    """A finished figure. A notebook shows ``svg``; ``figure`` is the matplotlib original."""

    figure: Figure
    svg: str = field(repr=False)

    def _repr_svg_(self) -> str:
        return self.svg


def canvas(height: float, rows: int = 1, columns: int = 1, **options: Any) -> tuple[Figure, Any]:
    """A figure of the book's width, and its axes. Options are those of ``Figure.subplots``."""
    figure = Figure(figsize=(WIDTH, height))
    return figure, figure.subplots(rows, columns, **options)


def legend_above(figure: Figure, columns: int = 3) -> None:
    """One legend for all panels, where it can cover no data."""
    entries = {
        label: handle
        for axes in figure.axes
        for handle, label in zip(*axes.get_legend_handles_labels(), strict=True)
    }
    figure.legend(entries.values(), entries.keys(), loc="outside upper center", ncols=columns)


def _warn_if_illegible(name: str, figure: Figure) -> None:
    """The build treats a warning as an error; a reader with unusual inputs still gets a picture."""
    drawn, frame = figure.get_tightbbox(), figure.bbox_inches.padded(0.005)
    if not (frame.contains(*drawn.min) and frame.contains(*drawn.max)):
        warnings.warn(f"{name}: something is clipped at the edge of the figure", stacklevel=3)
    for text in figure.findobj(Text):
        if text.get_visible() and text.get_text() and float(text.get_fontsize()) < SMALLEST_TYPE:
            warnings.warn(f"{name}: {text.get_text()!r} is too small to read on a phone", stacklevel=3)


def drawing(draw: Callable[_P, Figure]) -> Callable[_P, Drawing]:
    """Run a figure function in the book's style and render its result at once."""

    @wraps(draw)
    def finished(*args: _P.args, **kwargs: _P.kwargs) -> Drawing:
        with mpl.style.context(["default", _style()]):
            figure = draw(*args, **kwargs)
            svg = io.StringIO()
            figure.savefig(svg, format="svg", metadata={"Date": None, "Creator": None})
            _warn_if_illegible(draw.__name__, figure)
        return Drawing(figure, svg.getvalue())

    return finished
