"""The Sphinx extension that gives pages their syntax, runs them and guards them."""

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util.typing import ExtensionMetadata

from attnbook.language import set_language

_PARTS = (
    "_figures._forms",
    "_guards._exercises",
    "_guards._rendering",
    "_live",
    "_notebooks._downloads",
    "_output._draft",
    "_patches",
    "_running._freshness",
    "_slides",
    "_store",
    "_syntax._animations",
    "_syntax._bulk",
    "_syntax._asides",
    "_syntax._const",
    "_syntax._eval",
    "_syntax._math",
    "_syntax._permalinks",
    "_syntax._provenance",
    "_syntax._ranges",
    "_syntax._reading_time",
    "_syntax._signposts",
    "_syntax._source",
    "_syntax._widgets",
)


def _speak_the_language(app: Sphinx, config: Config) -> None:
    set_language(config.language)


def setup(app: Sphinx) -> ExtensionMetadata:
    app.connect("config-inited", _speak_the_language, priority=0)
    for part in _PARTS:
        app.setup_extension(f"attnbook.publishing.{part}")
    return {"parallel_read_safe": False}  # the languages already take a core each
