"""The Sphinx extension for what a reader can take away. This part writes each page's notebook."""

# nbformat has no annotations.
# mypy: allow-untyped-calls

from functools import cache, partial
from pathlib import Path
from typing import Any
from urllib.parse import quote

import nbformat
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.config import Config

from attnbook._edition import edition
from attnbook.language import get_language
from attnbook.publishing._fingerprint import LIBRARY, digest, sources_under
from attnbook.publishing._notebooks._links import cells_of, notebook_address, wheel_address
from attnbook.publishing._notebooks._notebook import Code, notebook
from attnbook.publishing._notebooks._opening import opening
from attnbook.publishing._notebooks._pictures import png
from attnbook.publishing._notebooks._prose import Prose
from attnbook.publishing._notebooks._wheel import wheel_name
from attnbook.publishing._store import kept

_edition = cache(edition)


def _offer_downloads(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    if doctree is None or app.builder.name != "html":
        return
    repository, commit = app.config.attnbook_repository, app.config.attnbook_commit
    if repository.startswith("https://") and commit:
        file = f"docs/{app.config.language}/{page}.md"
        context["source_url"] = f"{repository.removesuffix('.git')}/blob/{commit}/{file}"
    if not cells_of(app, doctree, page):
        return
    path = Path(app.outdir, notebook_address(page))
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(_notebook_file(app, page, doctree, context["body"], context["pageurl"] or ""))
    context["notebook_url"] = context["pathto"](notebook_address(page), 1)


def _online(config: Config) -> str:
    """What pip installs if the wheel is not beside the notebook. The site comes first, as it needs no git."""
    if config.html_baseurl:
        return f"{config.html_baseurl.rstrip('/')}/{wheel_address()}"
    revision = f"@{config.attnbook_commit}" if config.attnbook_commit else ""
    return f"git+{config.attnbook_repository}{revision}" if config.attnbook_repository else ""


def _notebook_file(app: Sphinx, page: str, doctree: nodes.document, body: str, address: str) -> bytes:
    """Making a notebook takes longer than writing its page, so it is kept until what goes into it changes."""
    executed = Path(vars(app.env)["mystnb_config"].output_folder, f"{page}.ipynb").read_text(encoding="utf-8")
    first = _edition(), wheel_name(), _online(app.config)
    builder = app.builder
    assert isinstance(builder, StandaloneHTMLBuilder)
    addresses = {f"{builder.imgpath}/{name}": Path(app.srcdir, file) for file, name in builder.images.items()}
    images = {src: file for src, file in addresses.items() if quote(src) in body}

    def make() -> bytes:
        ran = nbformat.reads(executed, as_version=4).cells
        marks = [
            node for node in doctree.findall(nodes.container) if "hidden_code" in node and "html" in node
        ]
        code = Code(
            shown=[ran[index] for index in cells_of(app, doctree, page)],
            hidden={str(mark["html"]["data-place"]): mark["hidden_code"] for mark in marks},
        )
        clean = notebook(body, code, opening(*first), Prose(address, images), partial(png, app.env, page))
        return f"{nbformat.writes(clean)}\n".encode()

    pictures = [file.read_bytes() for file in images.values()]
    key = digest([], _recipe(), executed, body, first, address, pictures)
    return kept(app.env, f"notebooks/{page}", key, make)


@cache
def _recipe() -> str:
    messages = sources_under(LIBRARY / "locale" / get_language())
    return digest([*sources_under(Path(__file__).parent), *messages])


def setup(app: Sphinx) -> None:
    app.add_config_value("attnbook_repository", "", "html", str)
    app.add_config_value("attnbook_commit", "", "html", str)
    app.setup_extension("attnbook.publishing._notebooks._bundle")
    app.setup_extension("attnbook.publishing._notebooks._links")
    app.connect("html-page-context", _offer_downloads, priority=100)  # before the theme reworks the body
