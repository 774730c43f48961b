"""The widget of the chapter on the softmax."""

import numpy as np
from numpy.typing import ArrayLike

from attnbook.experiments.soft_lookup import Fruit
from attnbook.figures.softmax import steps
from attnbook.language import gettext as _
from attnbook.widgets._widget import Widget, widget

__all__ = ["score_sliders"]


def score_sliders(fruit: Fruit, scores: ArrayLike | None = None) -> Widget:
    """Change one score, shift them all, or hide a key. The scores start as the query's, unless given."""
    scores = np.asarray(fruit.keys @ fruit.query if scores is None else scores)
    if scores.shape != (len(fruit.names),):
        raise ValueError(f"scores must have shape ({len(fruit.names)},), one a fruit, got {scores.shape}")
    return widget(
        "score-sliders",
        title=_("Only differences count"),
        hint=_(
            "Move the mandarin's score, then shift all three. Hide the mandarin and move its score again."
        ),
        state={"first": scores[0], "shift": 0, "hidden": False},
        data={"names": fruit.names, "others": scores[1:]},
        text={
            "scores": _("score"),
            "weights": _("weights"),
            "first": _("score of the mandarin"),
            "shift": _("number added to every score"),
            "mask": _("Mask"),
            "none": _("hide nothing"),
            "hide": _("hide the mandarin"),
            "status": _("Weights {weights}. Entropy {entropy}, as if {count} keys shared equally."),
        },
        still=steps(scores, fruit.names),
        alt=_("Three scores become three weights, in the same order of size."),
    )
