"""The book's chapters, read from the front page's source, which even a draft has."""

from pathlib import Path

from markdown_it.renderer import RendererHTML
from myst_parser.config.main import MdParserConfig
from myst_parser.parsers.directives import parse_directive_text
from myst_parser.parsers.mdit import create_md_parser
from sphinx.directives.other import TocTree
from sphinx.util.nodes import split_explicit_title

from attnbook.publishing._outline import MYST_EXTENSIONS


def parts(folder: Path) -> list[list[str]]:
    """Return the pages of each numbered toctree in one language's folder."""
    parser = create_md_parser(MdParserConfig(enable_extensions=MYST_EXTENSIONS), RendererHTML)
    # Sphinx itself reports a front page that is not UTF-8.
    tokens = parser.parse((folder / "index.md").read_text(encoding="utf-8-sig", errors="replace"))
    trees = [parse_directive_text(TocTree, "", t.content) for t in tokens if t.info.strip() == "{toctree}"]
    return [
        [_page(entry) for entry in tree.body if entry.strip()]
        for tree in trees
        if tree.options.get("numbered")
    ]


def chapters(folder: Path) -> list[str]:
    """Return the numbered pages in reading order."""
    return [page for part in parts(folder) for page in part]


def _page(entry: str) -> str:
    _, _, target = split_explicit_title(entry.strip())
    return target.removeprefix("/").removesuffix(".md")
