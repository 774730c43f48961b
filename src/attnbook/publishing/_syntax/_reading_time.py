"""The {reading-time} role: the minutes that some pages take to read, from their text."""

import re
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util import logging
from sphinx.util.docutils import SphinxRole

from attnbook.publishing._outline import Piece, outline

# Our own estimates for careful study, which is slower than reading a story.
_WORDS_A_MINUTE = 150
_JAPANESE_CHARACTERS_A_MINUTE = 400
_TEX_CHARACTERS_A_MINUTE = 200
_CODE_LINES_A_MINUTE = 20
_JAPANESE = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]")


def minutes(pieces: list[Piece]) -> int:
    """Count prose, captions, formulas and visible code. Solving the exercises takes longer."""
    prose, tex, code = (
        [piece.text for piece in pieces if piece.kind == kind] for kind in ("prose", "formula", "code")
    )
    total = (
        len(re.findall(r"[A-Za-z0-9][A-Za-z0-9'’-]*", " ".join(prose))) / _WORDS_A_MINUTE
        + len(_JAPANESE.findall("".join(prose))) / _JAPANESE_CHARACTERS_A_MINUTE
        + len("".join(tex)) / _TEX_CHARACTERS_A_MINUTE
        + sum(len(block.splitlines()) for block in code) / _CODE_LINES_A_MINUTE
    )
    return max(1, round(total))


class _ReadingTime(SphinxRole):
    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        node = nodes.inline(self.rawtext, reading_time_of=self.text.replace(",", " ").split())
        self.set_source_info(node)
        return [node], []


class _Count(SphinxPostTransform):
    """Counting when the page is written, not read, follows edits to the other pages."""

    default_priority = 3

    def run(self, **kwargs: Any) -> None:
        for node in self.document.findall(nodes.inline):
            if "reading_time_of" in node:
                pages = [self.env.srcdir / f"{name}.md" for name in node["reading_time_of"]]
                for page in pages:
                    if not page.is_file() and not self.config.attnbook_draft:
                        logging.getLogger(__name__).warning("there is no page %s", page.stem, location=node)
                # Rounding each page first makes a table's total the sum of its rows.
                node += nodes.Text(str(sum(minutes(outline(page)) for page in pages if page.is_file())))


def setup(app: Sphinx) -> None:
    app.add_role("reading-time", _ReadingTime())
    app.add_post_transform(_Count)
