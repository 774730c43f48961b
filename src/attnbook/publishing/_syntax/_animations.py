"""Fit the player that matplotlib's ``to_jshtml`` writes to a site that loads nothing from elsewhere."""

import re

from docutils import nodes
from sphinx.application import Sphinx

_ICON_FONT = re.compile(r"<link [^>]*font-awesome[^>]*>")
_ICON = re.compile(r'<i class="fa fa-([\w -]+)"></i>')
_SIGNS = {
    "minus": "−",
    "fast-backward": "«",
    "step-backward": "‹",
    "play fa-flip-horizontal": "◄",
    "pause": "‖",
    "play": "►",
    "step-forward": "›",
    "fast-forward": "»",
    "plus": "+",
}
_FITS_A_PHONE = (
    "<style>article .animation, article .animation input[type=range].anim-slider { max-width: 100% }</style>"
)


def self_contained(html: str, name: str) -> str:
    """``name`` replaces the player's random id, so that builds repeat. Other HTML is returned as it is."""
    if (player := re.search(r'id="_anim_img(\w+)"', html)) is None:
        return html
    html = _ICON_FONT.sub(_FITS_A_PHONE, html.replace(player[1], name))
    return _ICON.sub(lambda icon: _SIGNS[icon[1]], html)


def _fit_players(app: Sphinx, doctree: nodes.document) -> None:
    for number, raw in enumerate(doctree.findall(nodes.raw)):
        # The PDF holds all pages in one document, and the id is part of a script's variable.
        name = re.sub(r"\W", "_", f"_{app.env.docname}_{number}")
        raw[:] = [nodes.Text(self_contained(raw.astext(), name))]


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", _fit_players)
