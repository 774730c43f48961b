"""The code cells of a downloaded notebook, with outputs that show before it is trusted or run."""

# nbformat has no annotations.
# mypy: allow-untyped-calls, no-warn-return-any

import html
import io
import re
from base64 import b64encode
from collections.abc import Callable, Iterator
from urllib.parse import unquote

from bs4 import BeautifulSoup
from nbformat import NotebookNode, from_dict, v4
from PIL import Image

from attnbook.language import gettext
from attnbook.publishing._notebooks._assertions import without_assertions
from attnbook.publishing._notebooks._pictures import ZOOM
from attnbook.publishing._notebooks._prose import fenced

AsPng = Callable[[str], bytes]

_FOLDED = {"cellView": "form", "jupyter": {"source_hidden": True}}  # for Colab, and for Jupyter


def shown_cell(cell: NotebookNode, alt: str, as_png: AsPng) -> NotebookNode:
    """Keep a cell's code and outputs, and drop what only the site's build understands."""
    outputs = [stored for output in cell.outputs for stored in _stored(output, alt, as_png)]
    return v4.new_code_cell(cell.source, outputs=outputs)


def _stored(output: NotebookNode, alt: str, as_png: AsPng) -> Iterator[NotebookNode]:
    data = dict(output.get("data", {}))
    if not data:
        yield output
    elif "image/svg+xml" in data:
        yield _picture(as_png(data["image/svg+xml"]), alt)
    elif still := BeautifulSoup(data.get("text/html", ""), "html.parser").select_one("img.ab-still"):
        yield _picture(as_png(unquote(str(still["src"]).partition(",")[2])), alt)
        note = gettext("This is a still. Run all cells, and the widget takes its place.")
        yield v4.new_output("display_data", data={"text/markdown": f"<em>{note}</em>", "text/plain": note})
    else:
        if any(kind.startswith("image/") or kind == "text/html" for kind in data):
            data["text/plain"] = alt  # in place of a repr, which may hold a memory address
        yield v4.new_output("display_data", data=data, metadata=output.metadata)


def _picture(png: bytes, alt: str) -> NotebookNode:
    with Image.open(io.BytesIO(png)) as picture:
        shown = {"image/png": {"width": round(picture.width / ZOOM)}}  # as large as the SVG
    data = {"image/png": b64encode(png).decode(), "text/plain": alt}
    return v4.new_output("display_data", data=data, metadata=shown)


def as_text(cell: NotebookNode) -> str:
    """A cell and its outputs as Markdown, which cannot run. Only the reader's code may earn a verdict."""
    verdict = r"\d+".join(map(re.escape, gettext("Correct on all {count} inputs.").split("{count}")))
    parts = [fenced(cell.source, "python")]
    for output in cell.outputs:
        data = _data(output)
        text = re.sub(rf"{verdict}\n?", "", data.get("text/plain", ""))
        if "image/png" in data:
            width = output.metadata.get("image/png", {}).get("width", "")
            address = f"data:image/png;base64,{data['image/png']}"
            parts.append(f'<img alt="{html.escape(text)}" src="{address}" width="{width}">')
        elif text.strip() and "text/markdown" not in data:
            parts.append(fenced(text))
    return "\n\n".join(parts)


def _data(output: NotebookNode) -> dict[str, str]:
    if output.output_type == "error":
        return {"text/plain": f"{output.ename}: {output.evalue}"}
    return {"text/plain": output.text} if output.output_type == "stream" else output.data


def hidden_cells(source: str) -> list[NotebookNode]:
    """Keep what a hidden cell defines. Its assertions would stop a reader who tries other values."""
    code = without_assertions(source)
    if not re.search(r"^[^#\s]", code, re.MULTILINE):
        return []
    return [v4.new_code_cell(code, metadata=from_dict(_FOLDED))]
