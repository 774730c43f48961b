"""The site under test: docs/_build/html, or the folder in ATTNBOOK_SITE."""

import os
from pathlib import Path

DOCS = Path(__file__).parents[1] / "docs"
SITE = Path(os.environ.get("ATTNBOOK_SITE") or DOCS / "_build/html").resolve()
LANGUAGES = os.environ.get("ATTNBOOK_SITE_LANGUAGES", "en ja").split()  # a draft may have one
# Where one language serves for both, Japanese is taken, since it also needs its font and its catalogue.
LANGUAGE = "ja" if "ja" in LANGUAGES else "en"
# With no site, the front page is still tested, and fails.
PAGES = sorted({"index", *(page.stem for page in SITE.glob("??/*.html"))})


def source(name):
    """A page's Markdown. The search page has none."""
    file = DOCS / LANGUAGE / f"{name}.md"
    return file.read_text(encoding="utf-8-sig") if file.exists() else ""


def is_finished_chapter(name):
    return f"({name}-summary)=" in source(name)


def pages_with(pattern):
    """The pages that have a file like "_programs/{}.json", and those that must, for their exercises."""
    return [
        name
        for name in PAGES
        if (SITE / LANGUAGE / pattern.format(name)).exists() or "{exercise" in source(name)
    ]
