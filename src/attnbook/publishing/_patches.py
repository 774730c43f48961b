"""Every change that we make to the insides of MyST-NB, markdown-it and pybtex, where they offer no hook."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

import myst_nb.sphinx_
from markdown_it.rules_inline import StateInline
from pybtex.richtext import Text
from sphinx.application import Sphinx
from sphinx.errors import ExtensionError

from attnbook.publishing._running._kernel import Kernel
from attnbook.publishing._running._renderer import Renderer
from attnbook.publishing._syntax._emphasis import allowing_japanese


def patch(owner: object, name: str, change: Callable[[Any], object]) -> None:
    """Replace an attribute by what ``change`` makes of it. Setting a name that is gone would do nothing."""
    if not hasattr(owner, name):
        raise ExtensionError(f"{owner!r} no longer has {name}, which {__name__} replaces")
    setattr(owner, name, change(getattr(owner, name)))


def _apply(app: Sphinx) -> None:
    patch(myst_nb.sphinx_, "create_client", lambda _: partial(Kernel, app.env))
    patch(myst_nb.sphinx_, "SphinxNbRenderer", lambda _: Renderer)
    # MyST-NB's own choice, beside the output folder, would be shared by the two languages.
    patch(vars(app.env)["mystnb_config"], "output_folder", lambda _: str(app.doctreedir / "outputs"))
    patch(StateInline, "scanDelims", allowing_japanese)
    # It would decode the authors' names again for every citation.
    patch(Text, "from_latex", lambda decode: staticmethod(cache(decode)))


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", _apply, priority=900)
