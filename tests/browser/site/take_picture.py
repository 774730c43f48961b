"""Take the README's picture: the English front page, beside a Japanese chapter on a phone in the dark.

python tests/browser/site/take_picture.py [SITE]
"""

import io
import sys
from pathlib import Path

from PIL import Image, ImageOps
from playwright.sync_api import sync_playwright

from attnbook.publishing._site.pdf._chromium import find_chromium

DOCS = Path(__file__).parents[3] / "docs"
PICTURE = DOCS / "manual" / "book.png"
HEIGHT, BORDER, BACKDROP = 900, 12, "#C9CED6"


def screenshot(browser, address, width, scheme):
    size = {"width": width, "height": HEIGHT}
    page = browser.new_page(viewport=size, color_scheme=scheme, reduced_motion="reduce")
    page.goto(address)
    page.wait_for_selector("[data-widget] svg")
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def side_by_side(left, right):
    both = Image.new("RGB", (left.width + BORDER + right.width, HEIGHT), BACKDROP)
    both.paste(left)
    both.paste(right, (left.width + BORDER, 0))
    return ImageOps.expand(both, BORDER, BACKDROP)


if __name__ == "__main__":
    site = (Path(sys.argv[1]) if sys.argv[1:] else DOCS / "_build/html").resolve()
    if not all((site / language / "index.html").is_file() for language in ("en", "ja")):
        sys.exit(f"no site in both languages in {site}: run `nox -s docs` first")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium())
        desk = screenshot(browser, f"{site.as_uri()}/en/index.html", 1280, "light")
        phone = screenshot(
            browser, f"{site.as_uri()}/ja/kernel-regression.html#widget-kernel-fit", 390, "dark"
        )
    picture = side_by_side(desk, phone).quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=20)
    picture.save(PICTURE, optimize=True)
    print(f"Wrote {PICTURE} ({PICTURE.stat().st_size // 1000} kB)")
