"""Where the book's sources, the site and the caches are."""

from pathlib import Path

from attnbook.language import LANGUAGES
from attnbook.publishing._errors import BuildError
from attnbook.publishing._fingerprint import LIBRARY, digest

_PACKAGED = LIBRARY / "_book"


def book_sources() -> Path:
    """Return the folder of conf.py: inside an installed wheel, or else in the checkout."""
    return _PACKAGED if _PACKAGED.is_dir() else LIBRARY.parents[1] / "docs"


def default_site(book: Path, *, draft: bool = False) -> Path:
    """Return docs/_build/html to someone who is in a checkout, and ./attnbook-site to anyone else."""
    if _is_in_checkout(book):
        return book / "_build" / ("draft" if draft else "html")
    return Path("attnbook-draft" if draft else "attnbook-site").resolve()


def default_handouts(book: Path) -> Path:
    """Return docs/_build/pdf to someone who is in a checkout, and the working folder to anyone else."""
    return book / "_build" / "pdf" if _is_in_checkout(book) else Path.cwd()


def _is_in_checkout(book: Path) -> bool:
    return book != _PACKAGED and Path.cwd().is_relative_to(book.parent)


def site_lock(book: Path, out: Path) -> Path:
    """Return the file to lock while writing a site, or while reading one that must not change."""
    return cache_folder(book, out) / f"site-{digest([], out)[:8]}.lock"


def cache_folder(book: Path, out: Path) -> Path:
    """Return a folder for what pages computed, outside both the site and the installed package."""
    in_checkout = book / "_build" / "cache"
    if book != _PACKAGED and not in_checkout.is_relative_to(out):
        return in_checkout
    from platformdirs import user_cache_path  # of the docs extra, which `attnbook serve` does without

    return user_cache_path("attnbook") / digest([], book)[:16]


def refuse_as_output(book: Path, out: Path) -> None:
    """Stop a site from being written where a later build would take it for a source."""
    taken = [LIBRARY, cache_folder(book, out), *(book / name for name in (*LANGUAGES, "data"))]
    if (out / "conf.py").exists() or any(out.is_relative_to(folder) for folder in taken):
        raise BuildError(f"{out} is among the book's sources or its cache: use another --out")
