"""A deck of slides for each chapter, cut from the chapter's finished page."""

from pathlib import Path

from sphinx.application import Sphinx

from attnbook.publishing._slides import _marks, _writing

_HERE = Path(__file__).parent


def setup(app: Sphinx) -> None:
    app.config.html_static_path = [*app.config.html_static_path, str(_HERE / "static")]
    app.config.templates_path = [*app.config.templates_path, str(_HERE / "templates")]
    app.add_transform(_marks.MarkBlocks)
    _writing.register(app)
