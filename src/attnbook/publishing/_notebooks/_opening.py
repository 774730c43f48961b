"""The two cells that open every notebook: what to do, and the code that installs the library."""

# nbformat has no annotations.
# mypy: allow-untyped-calls

from nbformat import NotebookNode, v4

from attnbook.language import get_language
from attnbook.language import gettext as _

# The first pip is for a copy that is there already, which pip would keep for having the same version.
_SETUP = """\
import sys
from importlib import import_module, invalidate_caches, metadata
from pathlib import Path

EDITION = "{edition}"  # {about_edition}
WHEEL = "{wheel}"
ONLINE = "{online}"

def edition():
    for name in list(sys.modules):  # {about_forgetting}
        if name.split(".")[0] == "attnbook":
            del sys.modules[name]
    invalidate_caches()
    try:
        return import_module("attnbook._edition").edition()
    except ImportError:
        return None

source = WHEEL if Path(WHEEL).is_file() else ONLINE
copies = list(metadata.distributions(name="attnbook"))
editable = any('"editable"' in str(c.read_text("direct_url.json")) for c in copies)
if edition() != EDITION and not editable:
    if source:
        print("{installing}", source)
        if copies:
            %pip install --quiet --force-reinstall --no-deps "{{source}}"
        %pip install --quiet "{{source}}"
    elif not copies:
        raise FileNotFoundError(f"{missing}")
if edition() != EDITION:
    print("{differs}")
    print("{remedy}")
    print(import_module("attnbook"))

import attnbook.language

attnbook.language.set_language("{language}")"""


def opening(edition: str, wheel: str, online: str) -> list[NotebookNode]:
    """``wheel`` is the file to look for beside the notebook. Without it pip gets ``online``, if given."""
    start = _(
        "**Run all cells** to start the widgets and to check your answers. Until then, the figures and "
        "results are the book's."
    )
    if online:
        install = _(
            "The next cell installs the book's library, from `{wheel}` if that file is beside this "
            "notebook, and otherwise from `{online}`."
        )
    else:
        install = _(
            "The next cell installs the book's library from `{wheel}`. **Put that file beside this "
            "notebook** (in Colab, upload it under Files). The book links to it above each chapter's "
            "exercises, and the zip of all notebooks holds it."
        )
    setup = _SETUP.format(
        edition=edition,
        wheel=wheel,
        online=online,
        language=get_language(),
        about_edition=_("a digest of the library that this notebook was made with"),
        about_forgetting=_("forget a copy that is already imported"),
        installing=_("Installing the library from"),
        missing=_("Put {wheel} beside this notebook, and run again.").format(wheel="{WHEEL}"),
        differs=_("Note: this notebook was made with another edition of the library."),
        remedy=_("If a cell fails, download both again, or update this copy:"),
    )
    return [
        v4.new_markdown_cell(f"{start}\n\n{install.format(wheel=wheel, online=online)}"),
        v4.new_code_cell(setup),
    ]
