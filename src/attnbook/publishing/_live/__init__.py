"""Cells that run in the page: the Sphinx extension that prepares them, and the Python that the site ships."""

from pathlib import Path

from sphinx.application import Sphinx

from attnbook.publishing._live import _listings, _program, _words

_STATIC = Path(__file__).parent / "static"


def _add_static_files(app: Sphinx) -> None:
    app.config.html_static_path = [*app.config.html_static_path, str(_STATIC)]


def setup(app: Sphinx) -> None:
    # The download that a first Run starts, in MB. It is empty if the site has no Python.
    app.add_config_value("attnbook_python", "", "html", str)
    app.set_translator("html", _program.Translator)
    app.add_css_file("live/live.css", priority=801)
    app.connect("builder-inited", _add_static_files)
    app.connect("doctree-read", _program.note_exercises)
    app.connect("doctree-resolved", _program.number_steps)
    app.connect("html-page-context", _program.write_program)
    app.connect("html-page-context", _words.add_words)
    app.connect("build-finished", _listings.write_listings)
