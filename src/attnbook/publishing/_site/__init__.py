"""How the built site looks and behaves: theme, Japanese typesetting, search and the root files."""

from myst_nb.sphinx_ import HideCodeCellNode
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata
from sphinx_exercise.nodes import solution_node

from attnbook.publishing._site import (
    _description,
    _figure_numbers,
    _imports,
    _line_breaks,
    _messages,
    _punctuation,
    _search,
    _solutions,
    _take_away,
    _theme,
)


def setup(app: Sphinx) -> ExtensionMetadata:
    _theme.register(app)
    app.setup_extension("sphinx_exercise")
    app.setup_extension("attnbook.publishing._site._front_page")
    app.add_node(solution_node, override=True, html=(_solutions.visit_solution, None))
    app.add_node(HideCodeCellNode, override=True, html=(_imports.open_fold, _imports.close_fold))
    app.connect("config-inited", _messages.complete_sphinx_catalogue)
    app.connect("config-inited", _solutions.name_exercises, priority=900)
    app.connect("env-get-updated", _figure_numbers.drop_bare_numbers, priority=900)
    app.connect("doctree-resolved", _solutions.drop_repeated_ids)
    app.connect("doctree-resolved", _line_breaks.join_japanese_lines, priority=900)
    app.connect("doctree-resolved", _punctuation.attach_punctuation_to_math, priority=901)
    app.connect("html-page-context", _description.describe_page)
    app.connect("html-page-context", _take_away.offer_under_the_title)
    _search.register(app)
    return {"parallel_read_safe": True}
