"""The book's style, and the step from a matplotlib figure to a repeatable SVG."""

import io
import os
import warnings
from collections.abc import Callable, Iterable
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache, partial, wraps
from itertools import pairwise
from typing import Any, ParamSpec

import matplotlib as mpl
import matplotlib.style
from cycler import cycler
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.text import Text
from matplotlib.transforms import Bbox

from attnbook.figures._palette import INK, MUTED, SERIES, WEIGHT

_P = ParamSpec("_P")

# A phone shows 5 inches in about 330 pixels, so a point of type becomes about 0.9 of a pixel.
WIDTH = 5.0
SMALLEST_TYPE = 10
WIDE = 7.2  # of the wide form, which figures.css shows at the same scale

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
    _site_forms: dict[str, str] = field(default_factory=dict, init=False, repr=False, compare=False)

    def _repr_svg_(self) -> str:
        return self.svg

    def _repr_mimebundle_(self, **_wanted: object) -> tuple[dict[str, str], dict[str, dict[str, str]]]:
        return {"image/svg+xml": self.svg}, {"attnbook_forms": self._site_forms} if self._site_forms else {}


@dataclass
class _Form:
    """Which form a figure function is asked for, and what it says of its figure as it draws."""

    wide: bool = False
    has_wide: bool = False
    kept: list[Artist] = field(default_factory=list)


_form: ContextVar[_Form] = ContextVar("form")


def sheet(height: float, wide: float | None = None) -> Figure:
    """A blank figure of the book's width. ``wide`` is the height of its wide form, if it has one."""
    form = _form.get(_Form())
    form.has_wide |= wide is not None
    if wide and form.wide:
        return Figure(figsize=(WIDE, wide), layout=ConstrainedLayoutEngine(wspace=0.05))
    return Figure(figsize=(WIDTH, height))


def is_wide(figure: Figure) -> bool:
    return figure.get_figwidth() == WIDE


def canvas(
    height: float, rows: int = 1, columns: int = 1, *, wide: float | None = None, **options: Any
) -> tuple[Figure, Any]:
    """A figure of the book's width, and its axes. Options are those of ``Figure.subplots``.

    ``wide`` is the height of a wide form, in which the panels stand in one row, in reading order.
    """
    figure = sheet(height, wide)
    if not is_wide(figure):
        return figure, figure.subplots(rows, columns, **options)
    squeeze = options.pop("squeeze", True)
    options.pop("height_ratios", None)
    panels = figure.subplots(1, rows * columns, squeeze=False, **options).reshape(rows, columns)
    return figure, panels.squeeze() if squeeze else panels


def keep_colours(*artists: Artist) -> None:
    """Have the dark form leave these as they are: their colours are data, or they lie on such colours."""
    _form.get(_Form()).kept.extend(artists)


def legend_above(figure: Figure, columns: int = 3) -> None:
    """One legend for all panels, where it can cover no data."""
    entries = {
        label: handle
        for axes in figure.axes
        for handle, label in zip(*axes.get_legend_handles_labels(), strict=True)
    }
    columns = 2 * columns if is_wide(figure) else columns
    figure.legend(entries.values(), entries.keys(), loc="outside upper center", ncols=columns)


def _label_the_row(panels: list[Axes]) -> None:
    """In a stack, the last panel names the shared x axis. In a row each does, and the first names y."""
    for axes in panels:
        if (place := axes.get_subplotspec()) and place.is_last_row() and not axes.get_xlabel():
            names = (other.get_xlabel() for other in panels if axes.get_shared_x_axes().joined(axes, other))
            axes.set_xlabel(next(filter(None, names), ""))
    for left, axes in reversed(list(pairwise(panels))):
        if axes.get_shared_y_axes().joined(left, axes) and axes.get_ylabel() == left.get_ylabel():
            axes.set_ylabel("")


def _extent_in_svg(figure: Figure) -> Bbox:
    """In inches. Matplotlib would measure the type of a PNG, which is not the size that was laid out."""
    dpi = figure.get_dpi()
    figure.set_dpi(72)  # an SVG is drawn in points
    try:
        renderer = RendererSVG(*figure.bbox.size, io.StringIO())  # type: ignore[no-untyped-call]
        return figure.get_tightbbox(renderer)
    finally:
        figure.set_dpi(dpi)


def _warn_if_illegible(name: str, figure: Figure) -> None:
    """The build treats a warning as an error; a reader with unusual inputs still gets a picture."""
    drawn, frame = _extent_in_svg(figure), figure.bbox_inches.padded(0.005)
    if not (frame.contains(*drawn.min) and frame.contains(*drawn.max)):
        warnings.warn(f"{name}: something is clipped at the edge of the figure", stacklevel=3)
    for text in figure.findobj(Text):
        if text.get_visible() and text.get_text() and float(text.get_fontsize()) < SMALLEST_TYPE:
            warnings.warn(f"{name}: {text.get_text()!r} is too small to read on a phone", stacklevel=3)


def _draw(call: Callable[[], Figure], form: _Form) -> Figure:
    outer = _form.set(form)
    try:
        return call()
    finally:
        _form.reset(outer)


def _svg(figure: Figure, kept: Iterable[Artist] = ()) -> str:
    for artist in kept:
        artist.set_gid("keep-colours")
    figure.savefig(svg := io.StringIO(), format="svg", metadata={"Date": None, "Creator": None})
    return svg.getvalue()


def _site_forms(name: str, call: Callable[[], Figure], figure: Figure, form: _Form) -> dict[str, str]:
    """What the site needs beyond ``Drawing.svg``: marks on the colours to keep, and the wide form."""
    forms = {"narrow": _svg(figure, form.kept)} if form.kept else {}
    if form.has_wide:
        wide = _draw(call, wide_form := _Form(wide=True))
        _label_the_row(wide.axes)
        forms["wide"] = _svg(wide, wide_form.kept)
        _warn_if_illegible(f"{name}, wide form", wide)
    return forms


def drawing(draw: Callable[_P, Figure]) -> Callable[_P, Drawing]:
    """Run a figure function in the book's style and render its result at once."""

    @wraps(draw)
    def finished(*args: _P.args, **kwargs: _P.kwargs) -> Drawing:
        call, form = partial(draw, *args, **kwargs), _Form()
        with mpl.style.context(["default", _style()]):
            figure = _draw(call, form)
            result = Drawing(figure, _svg(figure))
            _warn_if_illegible(draw.__name__, figure)
            if os.environ.get("ATTNBOOK_FIGURE_FORMS"):  # which only the build sets
                result._site_forms.update(_site_forms(draw.__name__, call, figure, form))
        return result

    return finished
