"""The ``attnbook`` command."""

import argparse
import re
import signal
import sys
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from pathlib import Path

from attnbook.language import LANGUAGES, get_language, using
from attnbook.publishing._errors import BuildError
from attnbook.publishing._guards._drift import REMEDY, confirm, drift_notices
from attnbook.publishing._output._origin import install_command
from attnbook.publishing._output._page_names import page_name
from attnbook.publishing._output._places import book_sources, default_handouts, default_site, site_lock
from attnbook.publishing._output._serve import open_server

__all__ = ["main"]

_DOCS_EXTRA = (
    "filelock",
    "markdownify",
    "math_core",
    "myst_nb",
    "resvg_py",
    "sphinx_book_theme",
    "sphinx_exercise",
)
_PDF_EXTRA = (*_DOCS_EXTRA, "pikepdf", "playwright")


def _build(options: argparse.Namespace) -> None:
    if not all(find_spec(module) for module in _DOCS_EXTRA):
        raise BuildError(f"building the book needs the `docs` extra: {install_command('docs')}")
    from attnbook.publishing._build import Build

    book = options.source.resolve()
    pages = list(dict.fromkeys(page_name(page) for page in options.page))
    out = (options.out or default_site(book, draft=bool(pages))).resolve()
    languages = [options.lang] if options.lang else LANGUAGES
    pdfs = [pdf for language in languages for pdf in (out / language).glob("attnbook-*.pdf")]
    Build(book, out, languages, pages, options.base_url, options.repo_url).run()
    if not all(pdf.exists() for pdf in pdfs):
        print("The earlier build's PDF went with its pages; `attnbook pdf` prints a new one")
    for language in languages:
        print("Open", (out / language / f"{pages[0] if pages else 'index'}.html").as_uri())


def _pdf(options: argparse.Namespace) -> None:
    if not all(find_spec(module) for module in _PDF_EXTRA):
        raise BuildError(f"printing the book needs the `pdf` extra: {install_command('pdf')}")
    from attnbook.publishing._locks import locked
    from attnbook.publishing._output._folder import Output
    from attnbook.publishing._site.pdf._edition import Edition, languages_of
    from attnbook.publishing._site.pdf._publishing import print_to_folder, print_to_site

    book = options.source.resolve()
    site = (options.site or default_site(book)).resolve()
    pages = [page_name(page) for page in options.page]
    built = languages_of(site)
    with locked(site_lock(book, site)):  # throughout, so that the PDF is of the pages that link to it
        output = Output(site, draft=False)
        if output.holds_draft:
            raise BuildError(
                f"{site} holds a draft, whose numbers are not the book's: "
                "build the whole book, and give --page to `attnbook pdf`"
            )
        languages = [options.lang] if options.lang else built
        editions = [Edition(site / language, pages, options.solutions) for language in languages]
        if options.out or pages or not options.solutions:
            pdfs = print_to_folder(editions, options.out or default_handouts(book))
        else:
            pdfs = print_to_site(editions, output)
    for pdf in pdfs:
        print("Wrote", pdf)


def _confirm(options: argparse.Namespace) -> None:
    book = options.source.resolve()
    if book.is_relative_to(Path(__file__).resolve().parent):
        raise BuildError("an installed book keeps no record: work in a checkout, or give --source")
    if not all((book / language).is_dir() for language in LANGUAGES):
        raise BuildError(f"{book} is not a book: it needs the folders {' and '.join(LANGUAGES)}")
    if options.names or options.all:
        confirmed = confirm(book, options.names or None)
        print("\n".join(f"confirmed {name}" for name in confirmed) or "nothing needed confirming")
    elif notices := drift_notices(book):
        print(*notices, sep="\n", flush=True)
        raise BuildError(REMEDY)
    else:
        print("every section is as it was last confirmed")


def _serve(options: argparse.Namespace) -> None:
    site = options.site or default_site(book_sources())
    with open_server(site, options.port) as server:
        print(f"Open http://127.0.0.1:{server.server_port}/ (serving {site}; Ctrl+C stops)", flush=True)
        server.serve_forever()


def _inspect(options: argparse.Namespace) -> None:
    try:
        from attnbook.widgets._inspect import inspect

        with using(options.lang or get_language()):
            inspect(
                options.text,
                model=options.model,
                out=options.out,
                layer=options.layer,
                head=options.head,
                max_gb=options.max_gb,
            )
    except (ValueError, ImportError) as error:
        raise BuildError(str(error)) from error


def _index(number: str) -> int:
    if not number.isdecimal():
        raise argparse.ArgumentTypeError(f"expected a whole number, counted from 0, got {number!r}")
    return int(number)


def _address(*schemes: str) -> Callable[[str], str]:
    """Both addresses are printed in the site, so they may hold no password and need no quoting."""

    def checked(url: str) -> str:
        if not re.fullmatch(rf"({'|'.join(schemes)})://(git@)?[\w.:/~%+-]+", url):
            starts = " or ".join(f"{scheme}://" for scheme in schemes)
            raise argparse.ArgumentTypeError(f"expected a plain address, with no login, that starts {starts}")
        return url.rstrip("/")

    return checked


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="attnbook", description="A book on attention, and its library.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    build = commands.add_parser("build", help="run the book's pages and write the site")
    build.set_defaults(run=_build)
    build.add_argument("--lang", choices=LANGUAGES, help="build one language (default: both)")
    build.add_argument(
        "--out", type=Path, metavar="DIR", help="default: docs/_build/html in a checkout, else attnbook-site"
    )
    build.add_argument(
        "--page", action="append", default=[], metavar="NAME", help="draft only this page; may be repeated"
    )
    build.add_argument(
        "--base-url", type=_address("https", "http"), metavar="URL", help="where the site will be published"
    )
    build.add_argument(
        "--repo-url",
        type=_address("https", "http", "ssh", "file"),
        metavar="URL",
        help="the git repository: pages link to their source, and notebooks fall back on it",
    )

    pdf = commands.add_parser(
        "pdf",
        help="print the built book, or a handout",
        description="Print the built book into its site, whose pages then link to it. "
        "With --page, --no-solutions or --out, the site is left as it is.",
    )
    pdf.set_defaults(run=_pdf)
    pdf.add_argument("site", nargs="?", type=Path, metavar="SITE", help="default: where `build` writes")
    pdf.add_argument("--lang", choices=LANGUAGES, help="print one language (default: all that are built)")
    pdf.add_argument(
        "--page", action="append", default=[], metavar="NAME", help="print only this page; may be repeated"
    )
    pdf.add_argument("--no-solutions", dest="solutions", action="store_false", help="leave out the solutions")
    pdf.add_argument(
        "--out",
        type=Path,
        metavar="DIR",
        help="write here (default for a handout: docs/_build/pdf in a checkout, else the working folder)",
    )

    confirming = commands.add_parser(
        "confirm",
        help="record that the two languages agree",
        description="Record that the two languages agree. With no NAME, list what has changed since.",
    )
    confirming.set_defaults(run=_confirm)
    what = confirming.add_mutually_exclusive_group()
    what.add_argument(
        "names", nargs="*", default=[], metavar="NAME", help="a page, a data table, or a listed section"
    )
    what.add_argument("--all", action="store_true", help="confirm the whole book")

    for command in (build, pdf, confirming):
        command.add_argument(
            "--source",
            type=Path,
            default=book_sources(),
            metavar="DIR",
            help="another copy of the docs folder",
        )

    serve = commands.add_parser("serve", help="serve a built site on 127.0.0.1")
    serve.set_defaults(run=_serve)
    serve.add_argument("site", nargs="?", type=Path, metavar="DIR", help="default: where `build` writes")
    serve.add_argument("--port", type=int, default=8000, help="default: 8000; 0 takes any free port")

    inspect = commands.add_parser("inspect", help="write a page that shows a trained model's attention")
    inspect.set_defaults(run=_inspect)
    inspect.add_argument(
        "text", metavar="TEXT", help="up to 256 tokens; for BERT, [SEP] parts a pair of texts"
    )
    inspect.add_argument(
        "--model",
        default="bert",
        metavar="NAME",
        help="bert (default), mbert (multilingual), gpt2, smollm2, a folder, or a Hugging Face owner/name",
    )
    inspect.add_argument(
        "--max-gb", type=float, metavar="GB", help="refuse a model that takes more memory (default: 10)"
    )
    inspect.add_argument(
        "--out", type=Path, default=Path("attention.html"), metavar="FILE", help="default: attention.html"
    )
    inspect.add_argument(
        "--lang", choices=LANGUAGES, help="the language of the page (default: ATTNBOOK_LANG, or en)"
    )
    for part in ("layer", "head"):
        inspect.add_argument(
            f"--{part}", type=_index, default=0, metavar="N", help=f"the {part} shown first (default: 0)"
        )
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    options = _parser().parse_args(arguments)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that `kill` stops the builders too
    try:
        options.run(options)
    except (BuildError, OSError) as error:
        print(f"attnbook: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
