"""The widget of the chapter on the dot product as a kernel."""

import numpy as np

from attnbook.experiments.dot_product_kernel import compare
from attnbook.figures.dot_product_kernel import keys_and_weights
from attnbook.language import gettext as _
from attnbook.widgets._widget import Widget, widget

__all__ = ["stretch_key"]


def stretch_key() -> Widget:
    """Stretch one of four unit keys, and see the dot-product and Gaussian weights part."""
    query, length = [1.2, 0.0], 2.5
    directions = np.array([[4, -3], [3, 4], [-4, 3], [-3, -4]]) / 5  # unit vectors with short decimals
    keys = directions * [[1], [length], [1], [1]]
    return widget(
        "stretch-key",
        title=_("Stretch one key"),
        hint=_(
            "Change the norm of key B until the weights agree, and drag the query. "
            "Then make B long again, point the query away from it, and see whether its norm still helps."
        ),
        state={"query": query, "length": length},
        data={"directions": directions, "stretched": 1, "names": list("ABCD")},
        text={
            "plane": _("The query and four keys"),
            "query": _("query"),
            "length": _("norm of key B"),
            "first": _("entry 1"),
            "second": _("entry 2"),
            "dot": _("dot product"),
            "gaussian": _("Gaussian"),
            "weights": _("Weights under each kernel"),
            "working": _("The scores are q·k / √2 and −‖q − k‖² / (2√2)"),
            "status": _(
                "q = ({query}). B gets {dot} by dot product and {gaussian} by distance. "
                "Its key-norm term is {stretched}, and the others' is {others}. "
                "Total-variation distance: {moved}."
            ),
        },
        still=keys_and_weights(compare(query, keys)),
        alt=_("The dot product gives most weight to the long key B, and the Gaussian to the near key A."),
    )
