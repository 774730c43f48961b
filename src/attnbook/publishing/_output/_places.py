"""Where the book's sources, the site and the caches are."""

from pathlib import Path

from attnbook.publishing._fingerprint import digest

_PACKAGED = Path(__file__).parents[2] / "_book"


def book_sources() -> Path:
    """Return the folder of conf.py: inside an installed wheel, or else in the checkout."""
    return _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parents[4] / "docs"


def default_site(book: Path, *, draft: bool = False) -> Path:
    """Return docs/_build/html to someone who is in a checkout, and ./attnbook-site to anyone else."""
    if book != _PACKAGED and Path.cwd().is_relative_to(book.parent):
        return book / "_build" / ("draft" if draft else "html")
    return Path("attnbook-draft" if draft else "attnbook-site").resolve()


def cache_folder(book: Path, out: Path) -> Path:
    """Return a folder for what pages computed, outside both the site and the installed package."""
    in_checkout = book / "_build" / "cache"
    if book != _PACKAGED and not in_checkout.is_relative_to(out):
        return in_checkout
    from platformdirs import user_cache_path  # of the docs extra, which `attnbook serve` does without

    return user_cache_path("attnbook") / digest([], book)[:16]
