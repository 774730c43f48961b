"""One configuration for both languages: sphinx-build -c docs -D language=ja docs/ja OUT."""

from pathlib import Path

from attnbook.publishing._fingerprint import NOT_PAGES
from attnbook.publishing._outline import MYST_EXTENSIONS

project = "attnbook"
nitpicky = True
numfig = True
exclude_patterns = NOT_PAGES

extensions = [
    "myst_nb",
    "sphinx_exercise",
    "sphinx_multitoc_numbering",
    "sphinxcontrib.bibtex",
    "attnbook.publishing._pages",
    "attnbook.publishing._site",
    "attnbook.publishing._appendices",
]

myst_enable_extensions = MYST_EXTENSIONS
suppress_warnings = ["myst.xref_ambiguous"]  # a page and the label of its title share a name

nb_execution_mode = "inline"  # the only mode in which {eval} works
nb_execution_timeout = 300

bibtex_bibfiles = [str(path) for path in sorted(Path("data").resolve().glob("[!.]*.bib"))]
