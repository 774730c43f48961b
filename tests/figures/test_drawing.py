import matplotlib as mpl
import pytest

from attnbook.figures._drawing import _extent_in_svg, _style, canvas, drawing, keep_colours
from attnbook.figures._parts import break_wide_titles


@drawing
def labelled(text, **style):
    figure, axes = canvas(2)
    axes.plot([0, 1])
    figure.text(0.5, 0.5, text, **style)
    return figure


def test_a_drawing_repeats_whatever_the_readers_settings_and_leaves_them_alone():
    plain = labelled("重み").svg
    with mpl.rc_context({"font.size": 30, "axes.grid": True}):
        before = dict(mpl.rcParams)
        assert labelled("重み")._repr_svg_() == plain
        assert dict(mpl.rcParams) == before


def test_clipped_text_warns():
    with pytest.warns(UserWarning, match="labelled: something is clipped"):
        labelled("long " * 30)


def test_clipping_is_judged_by_the_type_that_the_svg_was_laid_out_for():
    @drawing
    def powers():
        figure, axes = canvas(3)
        axes.loglog([1, 1e6], [1, 1e12])
        axes.set(xlabel="length", ylabel="cost")
        return figure

    figure = powers().figure
    margin = figure.get_layout_engine().get()["h_pad"]
    with mpl.style.context(["default", _style()]):
        assert _extent_in_svg(figure).min == pytest.approx([margin, margin], abs=1e-3)
    assert figure.get_dpi() == 100


def test_small_text_warns():
    with pytest.warns(UserWarning, match="'tiny' is too small"):
        labelled("tiny", fontsize=6)


@drawing
def stacked(figures, title="A title", fit=False):
    figure, (first, second) = canvas(4, 2, wide=2, sharex=True, sharey=True)
    keep_colours(*first.plot([0, 1], color="#123456"))
    first.set(ylabel="y")
    second.set(xlabel="x", ylabel="y", title=title)
    if fit:
        break_wide_titles(figure)
    figures.append(figure)
    return figure


def test_only_a_build_draws_other_forms_and_they_leave_the_drawing_as_it_is(monkeypatch):
    monkeypatch.delenv("ATTNBOOK_FIGURE_FORMS", raising=False)
    plain = stacked(figures := [])
    assert len(figures) == 1
    assert plain._repr_mimebundle_() == ({"image/svg+xml": plain.svg}, {})
    monkeypatch.setenv("ATTNBOOK_FIGURE_FORMS", "1")
    built = stacked([])
    assert (built.svg, repr(built)) == (plain.svg, repr(plain))
    forms = built._repr_mimebundle_()[1]["attnbook_forms"]
    assert ["keep-colours" in svg for svg in (built.svg, forms["narrow"], forms["wide"])] == [
        False,
        True,
        True,
    ]


def test_a_wide_form_has_its_panels_in_a_row_and_labels_them_for_it(monkeypatch):
    monkeypatch.setenv("ATTNBOOK_FIGURE_FORMS", "1")
    stacked(figures := [])
    narrow, wide = ([axes.get_position() for axes in figure.axes] for figure in figures)
    assert narrow[0].y0 > narrow[1].y1
    assert wide[0].x1 < wide[1].x0
    assert [(axes.get_xlabel(), axes.get_ylabel()) for axes in figures[1].axes] == [("x", "y"), ("x", "")]


def test_a_title_that_fits_only_the_narrow_form_warns_until_it_is_broken(monkeypatch):
    monkeypatch.setenv("ATTNBOOK_FIGURE_FORMS", "1")
    title = "Gradient of the weights with respect to the scores"
    with pytest.warns(UserWarning, match="stacked, wide form: something is clipped"):
        stacked([], title)
    stacked(figures := [], title, fit=True)
    narrow, wide = (figure.axes[1].get_title("left") for figure in figures)
    assert (narrow, wide) == (title, "Gradient of the weights\nwith respect to the scores")
