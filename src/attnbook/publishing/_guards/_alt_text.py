"""Every picture has alt text. MyST-NB gives a cell's to its images, but not to HTML such as an animation."""

import re
from html import escape
from pathlib import PurePosixPath

from docutils import nodes
from sphinx.application import Sphinx

from attnbook.publishing._guards._lineage import line_of, lineage
from attnbook.publishing._report import report
from attnbook.publishing._syntax._const import CONST_IN_TEXT

# Scripts and comments are matched so that a tag inside one is not.
_TAG = re.compile(
    r"""<script\b.*?</script>|<!--.*?-->|<(?P<name>img|video)\b(?P<rest>(?:"[^"]*"|'[^']*'|[^>"'])*>)""",
    re.DOTALL | re.IGNORECASE,
)
_ATTRIBUTE = {"img": "alt", "video": "aria-label"}


def require_alt_text(app: Sphinx, doctree: nodes.document) -> None:
    for image in doctree.findall(nodes.image):
        if not image.get("alt", "").strip():
            _refuse(app, image, PurePosixPath(image["uri"]).name)
    for raw in doctree.findall(nodes.raw):
        if bare := [tag for tag in _TAG.finditer(raw.astext()) if _is_undescribed(tag)]:
            if alt := _cell_alt(raw):
                raw[:] = [nodes.Text(_described(raw.astext(), bare, alt))]
            else:
                _refuse(app, raw, bare[0][0])


def _is_undescribed(tag: re.Match[str]) -> bool:
    return bool(tag["name"]) and not re.search(rf"\s{_ATTRIBUTE[tag['name'].lower()]}\s*=", tag["rest"])


def _described(html: str, tags: list[re.Match[str]], alt: str) -> str:
    for tag in reversed(tags):
        at = tag.end("name")
        html = f'{html[:at]} {_ATTRIBUTE[tag["name"].lower()]}="{escape(alt)}"{html[at:]}'
    return html


def _cell(node: nodes.Node) -> nodes.Element | None:
    return next((n for n in lineage(node) if isinstance(n, nodes.container) and "cell_metadata" in n), None)


def _cell_alt(node: nodes.Node) -> str:
    if (cell := _cell(node)) is None:
        return ""
    alt = cell["cell_metadata"].get("mystnb", {}).get("image", {}).get("alt") or ""
    return CONST_IN_TEXT.sub(r"\1", str(alt)).strip()


def _refuse(app: Sphinx, node: nodes.Node, written_as: str) -> None:
    if _cell(node) is None:
        report(
            app.env,
            "figure with no alt text: describe it for those who cannot see it",
            line_of(node),
            written_as,
        )
    else:
        message = "figure with no alt text: in a cell's metadata, give `mystnb: {image: {alt: ...}}`"
        report(app.env, message, line_of(node), "{code-cell}")
