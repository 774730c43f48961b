"""The code cells of a downloaded notebook, and the two cells that open it."""

# nbformat has no annotations.
# mypy: allow-untyped-calls, no-warn-return-any

import re

from nbformat import NotebookNode, from_dict, v4

from attnbook.language import get_language, gettext
from attnbook.publishing._notebooks._assertions import without_assertions

_FOLDED = {"cellView": "form", "jupyter": {"source_hidden": True}}  # for Colab, and for Jupyter


def opening(repository: str, commit: str) -> list[NotebookNode]:
    """Say how to install the library, and set its language."""
    setup = f'import attnbook.language\n\nattnbook.language.set_language("{get_language()}")'
    if repository:
        revision = f"@{commit}" if commit else ""
        requirement = f'"git+{repository}{revision}"'
        advice = gettext("This notebook needs the book's library. If it is missing, the next cell runs:")
        install = f"%pip install --quiet {requirement}"
        setup = f"try:\n    import attnbook\nexcept ImportError:\n    {install}\n\n{setup}"
    else:
        requirement = "."
        advice = gettext(
            "This notebook needs the book's library. In a checkout of the book's repository, run:"
        )
    command = f"```sh\npython -m pip install {requirement}\n```"
    return [v4.new_markdown_cell(f"{advice}\n\n{command}"), v4.new_code_cell(setup)]


def shown_cell(cell: NotebookNode, alt: str, *, folded: bool) -> NotebookNode:
    """Keep a cell's code and outputs, and drop what only the site's build understands."""
    clean = v4.new_code_cell(cell.source, metadata=from_dict(_FOLDED if folded else {}))
    for output in [] if folded else cell.outputs:
        if "data" in output:
            data = dict(output.data)
            if any(kind.startswith("image/") or kind == "text/html" for kind in data):
                data["text/plain"] = alt  # in place of a repr, which may hold a memory address
            output = v4.new_output("display_data", data=data, metadata=output.metadata)
        clean.outputs.append(output)
    return clean


def hidden_cells(cell: NotebookNode) -> list[NotebookNode]:
    """Keep what a hidden cell defines. Its assertions would stop a reader who tries other values."""
    code = without_assertions(cell.source)
    if not re.search(r"^[^#\s]", code, re.MULTILINE):
        return []
    return [v4.new_code_cell(code, metadata=from_dict(_FOLDED))]
