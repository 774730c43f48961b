"""Add the built site's pages and named anchors to published.txt. It never removes a line.

python tests/browser/site/publish_addresses.py [SITE]
"""

import re
import sys
from pathlib import Path

from bs4 import BeautifulSoup

LIST = Path(__file__).with_name("published.txt")
# What an author names, and not what Sphinx numbers: sections, figures, widgets, exercises, terms and the API.
NAMED = "article :is(section, figure, [data-widget], .exercise, dt, .cell)[id]"
NUMBERED = re.compile(r"id\d+|.*-exercise-\d+")

if __name__ == "__main__":
    site = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[3] / "docs/_build/html"
    before = set(LIST.read_text(encoding="utf-8").split())
    addresses = set(before)
    for page in (site / "en").glob("*.html"):
        document = BeautifulSoup(page.read_text(encoding="utf-8"), "html.parser")
        anchors = [element["id"] for element in document.select(NAMED)]
        addresses |= {page.name, *(f"{page.name}#{id}" for id in anchors if not NUMBERED.fullmatch(id))}
    addresses |= {f"slides/{deck.name}" for deck in (site / "en/slides").glob("*.html")}
    LIST.write_text("".join(f"{address}\n" for address in sorted(addresses)), encoding="utf-8", newline="\n")
    print(f"Added {len(addresses - before)} addresses from {site}")
