"""What a reader can take away: each page's notebook, and one zip of all notebooks and figures."""

# nbformat has no annotations.
# mypy: allow-untyped-calls

import shutil
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import nbformat
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxRole
from sphinx.util.osutil import relative_uri

from attnbook.publishing._fingerprint import digest
from attnbook.publishing._notebooks._cells import opening
from attnbook.publishing._notebooks._notebook import notebook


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
    shutil.copyfile(_notebook_file(app, page, context["body"], shown, context["pageurl"] or ""), path)
    context["notebook_url"] = context["pathto"](f"_downloads/{page}.ipynb", 1)


def _notebook_file(app: Sphinx, page: str, body: str, shown: list[int], address: str) -> Path:
    """Making a notebook takes longer than writing its page, so it is kept until the page changes or runs."""
    executed = Path(vars(app.env)["mystnb_config"].output_folder, f"{page}.ipynb")
    origin = app.config.attnbook_repository, app.config.attnbook_commit
    kept = executed.with_suffix(".download") / digest([], executed.stat().st_mtime_ns, body, origin, address)
    if not kept.exists():
        clean = notebook(body, nbformat.read(executed, as_version=4), shown, opening(*origin), address)
        shutil.rmtree(kept.parent, ignore_errors=True)
        kept.parent.mkdir()
        partial = kept.with_name("partial")
        partial.write_text(nbformat.writes(clean) + "\n", encoding="utf-8", newline="\n")
        partial.replace(kept)
    return kept


def _write_bundle(app: Sphinx, error: Exception | None) -> None:
    if error is not None or app.builder.name != "html":
        return
    files = {f"notebooks/{path.name}": path for path in Path(app.outdir, "_downloads").glob("*.ipynb")}
    for page in app.env.found_docs:
        for figure in app.env.get_doctree(page).findall(nodes.figure):
            for label in figure["names"][:1]:
                for image in figure.findall(nodes.image):
                    file = Path(app.srcdir, image["uri"])
                    files[f"figures/{label}{file.suffix}"] = file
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
    app.connect("html-page-context", _offer_downloads, priority=100)  # before the theme reworks the body
    app.connect("build-finished", _write_bundle)
