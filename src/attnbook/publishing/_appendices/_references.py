"""How citations and the list of references look."""

from pybtex.backends.plaintext import Backend as PlainText
from pybtex.plugin import register_plugin as register_pybtex_plugin
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinxcontrib.bibtex.plugin import register_plugin
from sphinxcontrib.bibtex.style.referencing import PersonStyle
from sphinxcontrib.bibtex.style.referencing.author_year import AuthorYearReferenceStyle


class _AuthorYear(AuthorYearReferenceStyle):
    def __init__(self) -> None:
        # The stock "et al." is emphasised, which Japanese text shows as bold.
        super().__init__(person=PersonStyle(other=" et al."))


def _configure(app: Sphinx, config: Config) -> None:
    config.bibtex_reference_style = "attnbook"
    config.bibtex_default_style = "plain"
    config.bibtex_cite_id = "cite-{key}"  # the stock anchors are numbered, and shift with every citation


def setup(app: Sphinx) -> None:
    app.setup_extension("sphinxcontrib.bibtex")
    register_plugin("sphinxcontrib.bibtex.style.referencing", "attnbook", _AuthorYear)
    # Left to itself, pybtex searches every installed package for this, once for each citation.
    register_pybtex_plugin("pybtex.backends", "plaintext", PlainText, force=True)
    app.connect("config-inited", _configure, priority=100)
