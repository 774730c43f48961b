"""The zip for a lecturer: every figure and notebook, the library, the licence, and an index of them."""

import json
from pathlib import Path
from typing import Any, NamedTuple

from docutils import nodes
from jinja2 import Environment, FileSystemLoader
from sphinx.application import Sphinx

from attnbook.language import gettext
from attnbook.publishing._notebooks._gallery import Picture, note_originals, pictures
from attnbook.publishing._notebooks._links import bundle_address, cells_of, notebook_address, wheel_address
from attnbook.publishing._notebooks._pictures import png
from attnbook.publishing._notebooks._wheel import licence, wheel, wheel_name
from attnbook.publishing._notebooks._zip import zipped

_TEMPLATES = Environment(loader=FileSystemLoader(Path(__file__).parent), autoescape=True)


class _Page(NamedTuple):
    name: str
    title: str
    has_notebook: bool
    pictures: list[Picture]


def without_solutions(notebook: bytes) -> bytes:
    content = json.loads(notebook)
    content["cells"] = [
        cell for cell in content["cells"] if "solution" not in cell["metadata"].get("tags", [])
    ]
    return f"{json.dumps(content, ensure_ascii=False, indent=1)}\n".encode()


class _Bundle:
    """Every build writes every page, so this hears of them all."""

    def __init__(self) -> None:
        self._pages: dict[str, _Page] = {}

    def note(
        self, app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: nodes.document | None
    ) -> None:
        if doctree is None:
            return
        number = "".join(f"{part}. " for part in app.env.toc_secnumbers.get(page, {}).get("", ()))
        shown = list(pictures(app, doctree, page, context["body"]))
        if (has_notebook := bool(cells_of(app, doctree, page))) or shown:
            self._pages[page] = _Page(page, number + app.env.titles[page].astext(), has_notebook, shown)

    def write(self, app: Sphinx, error: Exception | None) -> None:
        if error is not None or app.builder.name != "html":
            return
        order = dict.fromkeys([*app.env.collect_relations(), *sorted(self._pages)])
        pages = [self._pages[name] for name in order if name in self._pages]
        library = wheel()
        index = _TEMPLATES.get_template("index.html").render(
            pages=pages, wheel=wheel_name(), language=app.config.language, say=gettext
        )
        files = {"index.html": index.encode(), "LICENSE.txt": licence()}
        for folder in ("notebooks", "notebooks-without-solutions"):  # each can be handed out alone
            files[f"{folder}/{wheel_name()}"] = library
        for page in pages:
            files |= _files_of(app, page)
        path = Path(app.outdir, bundle_address(app.config.language))
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(zipped({f"{path.stem}/{name}": files[name] for name in sorted(files)}))
        Path(app.outdir, wheel_address()).write_bytes(library)


def _files_of(app: Sphinx, page: _Page) -> dict[str, bytes]:
    files = {}
    if page.has_notebook:
        notebook = Path(app.outdir, notebook_address(page.name)).read_bytes()
        files[f"notebooks/{page.name}.ipynb"] = notebook
        files[f"notebooks-without-solutions/{page.name}.ipynb"] = without_solutions(notebook)
    for picture in page.pictures:
        files[f"figures/{picture.name}{picture.file.suffix}"] = content = picture.file.read_bytes()
        if picture.file.suffix == ".svg":
            files[f"figures/{picture.name}.png"] = png(app.env, page.name, content.decode())
    return files


def setup(app: Sphinx) -> None:
    bundle = _Bundle()
    app.connect("doctree-read", note_originals, priority=900)  # once Sphinx has found each image's file
    app.connect("html-page-context", bundle.note, priority=100)
    app.connect("build-finished", bundle.write)
