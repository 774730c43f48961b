"""Print editions, and put them in the site or in a folder. Nothing is written until all are printed."""

import re
from collections.abc import Sequence
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Error, sync_playwright

from attnbook.publishing._errors import BuildError
from attnbook.publishing._output._folder import Output
from attnbook.publishing._site._messages import translate
from attnbook.publishing._site.pdf._chromium import launch
from attnbook.publishing._site.pdf._edition import Edition
from attnbook.publishing._site.pdf._printing import print_edition

_OLDEST_CHROMIUM = 131  # the first that prints in a page's margins
# As layout.html writes them: the end of the menu, and the start of the links below the text.
_PLACES_FOR_A_LINK = re.compile(r'(?=</nav>\s*<main id="main-content">)|(?<=<p class="site-extras">)')
_EARLIER_LINK = re.compile(r'<a class="site-pdf" .*?</a>')


def print_to_folder(editions: Sequence[Edition], out: Path) -> list[Path]:
    """Return the files that were written."""
    if out.is_file():
        raise BuildError(f"{out} is a file; the PDFs go in a folder")
    files = [out / edition.file_name for edition in editions]
    pdfs = _print_all(editions)
    out.mkdir(parents=True, exist_ok=True)
    for file, pdf in zip(files, pdfs, strict=True):
        file.write_bytes(pdf)
    return files


def print_to_site(books: Sequence[Edition], site: Output) -> list[Path]:
    """Add each book to its language's files, so that the next build of that language takes it away again."""
    for book in books:
        if not site.files(book.language):
            raise BuildError(f"no .attnbook.json says that {book.folder} is ours to change: give --out")
    site.refuse_to_overwrite([f"{book.language}/{book.file_name}" for book in books])
    with TemporaryDirectory(prefix="attnbook-") as folder:
        for book, pdf in zip(books, _print_all(books), strict=True):
            added = Path(folder, book.language)
            added.mkdir()
            (added / book.file_name).write_bytes(pdf)
            for name in site.files(book.language):
                if name.endswith(".html"):
                    _copy_with_link(Path(name).relative_to(book.language), book, len(pdf), added)
        site.add({book.language: Path(folder, book.language) for book in books})
    return [book.folder / book.file_name for book in books]


def _copy_with_link(page: Path, book: Edition, size: int, folder: Path) -> None:
    """The link is written into the page, since without a script or a server it could not look for the PDF."""
    address = "../" * (len(page.parts) - 1) + book.file_name
    words = translate(book.language, "The book as a PDF ({} MB)").format(max(1, round(size / 1e6)))
    link = f'<a class="site-pdf" href="{address}" type="application/pdf">{escape(words)}</a>'
    html = _EARLIER_LINK.sub("", (book.folder / page).read_bytes().decode())
    (folder / page).parent.mkdir(parents=True, exist_ok=True)
    (folder / page).write_bytes(_PLACES_FOR_A_LINK.sub(link, html).encode())


def _print_all(editions: Sequence[Edition]) -> list[bytes]:
    pdfs = []
    try:
        with sync_playwright() as playwright, launch(playwright.chromium) as browser:
            if int(browser.version.partition(".")[0]) < _OLDEST_CHROMIUM:
                raise BuildError(
                    f"printing needs Chromium {_OLDEST_CHROMIUM} or later, not {browser.version}"
                )
            for edition in editions:
                print(f"printing {edition.file_name}", flush=True)
                with browser.new_page() as tab:
                    pdfs.append(print_edition(tab, edition))
    except Error as error:
        raise BuildError(f"Chromium failed, and nothing was written: {error.message}") from error
    return pdfs
