"""What a reader can take away: each page's notebook, and one zip of all notebooks and figures."""

# nbformat has no annotations.
# mypy: allow-untyped-calls

from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import quote
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import nbformat
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.util.docutils import SphinxRole
from sphinx.util.osutil import relative_uri

from attnbook.language import get_language
from attnbook.publishing._fingerprint import LIBRARY, digest, sources_under
from attnbook.publishing._notebooks._cells import opening
from attnbook.publishing._notebooks._notebook import notebook
from attnbook.publishing._store import kept


def _bundle(language: str) -> str:
    return f"_downloads/attnbook-{language}.zip"


class _BundleLink(SphinxRole):
    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        address = relative_uri(self.env.docname, _bundle(self.config.language))
        return [nodes.reference(self.rawtext, self.text, refuri=address, internal=True)], []


def _offer_downloads(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    if doctree is None or app.builder.name != "html":
        return
    repository, commit = app.config.attnbook_repository, app.config.attnbook_commit
    if repository.startswith("https://") and commit:
        file = f"docs/{app.config.language}/{page}.md"
        context["source_url"] = f"{repository.removesuffix('.git')}/blob/{commit}/{file}"
    cells = [node for node in doctree.findall(nodes.container) if node.get("nb_element") == "cell_code"]
    if not cells or page == "index":
        return
    path = Path(app.outdir, "_downloads", f"{page}.ipynb")
    path.parent.mkdir(parents=True, exist_ok=True)
    shown = [cell["cell_index"] for cell in cells]
    path.write_bytes(_notebook_file(app, page, context["body"], shown, context["pageurl"] or ""))
    context["notebook_url"] = context["pathto"](f"_downloads/{page}.ipynb", 1)


def _notebook_file(app: Sphinx, page: str, body: str, shown: list[int], address: str) -> bytes:
    """Making a notebook takes longer than writing its page, so it is kept until what goes into it changes."""
    executed = Path(vars(app.env)["mystnb_config"].output_folder, f"{page}.ipynb").read_text(encoding="utf-8")
    first = opening(app.config.attnbook_repository, app.config.attnbook_commit)
    builder = app.builder
    assert isinstance(builder, StandaloneHTMLBuilder)
    addresses = {f"{builder.imgpath}/{name}": Path(app.srcdir, file) for file, name in builder.images.items()}
    images = {src: file for src, file in addresses.items() if quote(src) in body}

    def make() -> bytes:
        clean = notebook(body, nbformat.reads(executed, as_version=4), shown, first, address, images)
        return f"{nbformat.writes(clean)}\n".encode()

    pictures = [file.read_bytes() for file in images.values()]
    key = digest([], _recipe(), executed, body, [cell.source for cell in first], address, pictures)
    return kept(app.env, f"notebooks/{page}", key, make)


@cache
def _recipe() -> str:
    messages = sources_under(LIBRARY / "locale" / get_language())
    return digest([*sources_under(Path(__file__).parent), *messages])


def _note_figures(app: Sphinx, doctree: nodes.document) -> None:
    app.env.metadata[app.env.docname]["figures"] = {
        f"figures/{label}{Path(image['uri']).suffix}": image["uri"]
        for figure in doctree.findall(nodes.figure)
        for label in figure["names"][:1]
        for image in figure.findall(nodes.image)
    }


def _write_bundle(app: Sphinx, error: Exception | None) -> None:
    if error is not None or app.builder.name != "html":
        return
    files = {f"notebooks/{path.name}": path for path in Path(app.outdir, "_downloads").glob("*.ipynb")}
    for page in app.env.found_docs:
        files |= {name: Path(app.srcdir, file) for name, file in app.env.metadata[page]["figures"].items()}
    path = Path(app.outdir, _bundle(app.config.language))
    path.parent.mkdir(exist_ok=True)
    with ZipFile(path, "w") as bundle:
        for name, file in sorted(files.items()):
            entry = ZipInfo(f"{path.stem}/{name}")  # with a fixed date, so that builds repeat
            entry.external_attr = 0o644 << 16
            bundle.writestr(entry, file.read_bytes(), ZIP_DEFLATED)


def setup(app: Sphinx) -> None:
    app.add_config_value("attnbook_repository", "", "html", str)
    app.add_config_value("attnbook_commit", "", "html", str)
    app.add_role("bundle", _BundleLink())
    app.connect("doctree-read", _note_figures, priority=900)  # once Sphinx has found each image's file
    app.connect("html-page-context", _offer_downloads, priority=100)  # before the theme reworks the body
    app.connect("build-finished", _write_bundle)
