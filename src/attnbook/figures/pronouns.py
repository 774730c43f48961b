"""Figures of the chapter on pronouns."""

from collections.abc import Sequence

import numpy as np
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from attnbook.experiments.pronouns import Pair, Reweighting, Tally
from attnbook.figures._drawing import canvas, drawing, legend_above
from attnbook.figures._heads import head_map, head_name
from attnbook.figures._palette import FAINT, GOLD, INK, MUTED, QUERY, SKY, WEIGHT
from attnbook.language import gettext as _

__all__ = ["against_luck", "pass_counts", "peaks", "two_rows", "two_weightings"]

_NOUN_COLOURS = (GOLD, SKY)


@drawing
def two_rows(pair: Pair, head: tuple[int, int]) -> Figure:
    """One head's weights from the query, in each sentence of a pair."""
    longest = max(map(len, pair.tokens))
    figure, panels = canvas(0.9 + 0.2 * longest, 1, 2, sharex=True)
    colours = {
        at: colour for span, colour in zip(pair.nouns.values(), _NOUN_COLOURS, strict=True) for at in span
    }
    for side, axes in enumerate(panels):
        row, positions = pair.rows[side][head], range(len(pair.tokens[side]))
        bars = axes.barh(positions, row, color=[colours.get(at, WEIGHT) for at in positions])
        axes.bar_label(
            bars, [f"{w:.2f}" if at in colours else "" for at, w in enumerate(row)], padding=2, size=10
        )
        axes.set_yticks(positions, pair.tokens[side])
        axes.get_yticklabels()[pair.queries[side]].set(color=QUERY)
        axes.set(title=f"… {pair.endings[side]}", xlabel=_("weight"), ylim=(longest - 0.4, -0.6))
        axes.tick_params(axis="y", length=0)
    panels[0].set_xlim(0, 1.35 * max(row[head].max() for row in pair.rows))
    return figure


@drawing
def peaks(pair: Pair) -> Figure:
    """Where each of BERT's heads puts its largest weight, in each sentence of a pair."""
    figure, panels = canvas(3.2, 1, 2, sharey=True)
    for side, axes in enumerate(panels):
        special = np.isin(pair.rows[side].argmax(axis=-1), [0, len(pair.tokens[side]) - 1])
        head_map(axes, special, cmap=ListedColormap(["white", FAINT]), vmin=0, vmax=1, aspect="auto")
        for noun, found, colour, marker in zip(
            pair.nouns, pair.peaks[side], _NOUN_COLOURS, "oD", strict=True
        ):
            layers, heads = np.nonzero(found)
            axes.scatter(heads, layers, s=55, color=colour, marker=marker, edgecolors=INK, lw=0.5, label=noun)
        axes.scatter([], [], s=90, color=FAINT, marker="s", label="[CLS], [SEP]")
        axes.set_title(f"… {pair.endings[side]}")
        axes.label_outer()
    legend_above(figure)
    return figure


@drawing
def pass_counts(tally: Tally, marked: Sequence[tuple[int, int]] = ()) -> Figure:
    """The number of pairs that each head passes, with a frame around the ``marked`` heads."""
    figure, axes = canvas(4.2)
    head_map(axes, tally.right, vmin=0, vmax=tally.pairs, aspect="auto")
    for (layer, head), count in np.ndenumerate(tally.right):
        colour = "white" if count > 0.62 * tally.pairs else INK
        axes.text(head, layer, count or "", ha="center", va="center_baseline", size=10, color=colour)
    for layer, head in marked:
        axes.add_patch(Rectangle((head - 0.5, layer - 0.5), 1, 1, fill=False, edgecolor=INK, linewidth=2))
    return figure


@drawing
def against_luck(tally: Tally) -> Figure:
    """The best head's count, against the best counts that shuffled labels give."""
    figure, axes = canvas(2.7)
    shares = np.bincount(tally.lucky_best, minlength=tally.pairs + 1) / len(tally.lucky_best)
    axes.bar(range(len(shares)), shares, color=MUTED, label=_("best head, shuffled"))
    axes.axvline(tally.right.max(), color=WEIGHT, linewidth=3, label=_("best head, real data"))
    axes.set(xlabel=_("count, out of {pairs} pairs").format(pairs=tally.pairs), ylabel=_("share of rounds"))
    legend_above(figure, 1)
    return figure


@drawing
def two_weightings(found: Sequence[Reweighting]) -> Figure:
    """For each head, its weights upwards, and downwards the other weights with the same output."""
    figure, panels = canvas(0.8 + 1.7 * len(found), len(found), wide=3.0, sharex=True, squeeze=False)
    for axes, one in zip(panels[:, 0], found, strict=True):
        positions = np.arange(len(one.tokens))
        axes.vlines(positions, 0, one.weights, color=WEIGHT, linewidth=1.4, label=_("the head's weights"))
        axes.vlines(positions, 0, -one.other, color=INK, linewidth=1.4, label=_("the other weights"))
        reach = 1.08 * max(one.weights.max(), one.other.max())
        axes.yaxis.set_major_formatter(lambda weight, _position: f"{abs(weight):.2f}")
        axes.set(title=head_name(one.head), ylabel=_("weight"), ylim=(-reach, reach))
    panels[-1, 0].set_xlabel(_("position of the key"))
    legend_above(figure, 2)
    return figure
