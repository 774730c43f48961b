"""Tell which page is meant on a command line."""

from pathlib import PurePath

from attnbook.language import LANGUAGES


def page_name(word: str) -> str:
    """Return ``part/c`` for ``part/c``, ``part/c.md`` or any path that ends ``en/part/c.md``."""
    path = PurePath(word.removesuffix(".md"))
    outside = (path.anchor, "..", *LANGUAGES)
    start = max((place for place, folder in enumerate(path.parts[:-1], 1) if folder in outside), default=0)
    return "/".join(path.parts[start:])
