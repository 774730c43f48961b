"""Print a bound edition with Chromium."""

import re
from io import BytesIO
from pathlib import Path

import pikepdf
from playwright.sync_api import Page, PdfMargins, ViewportSize

from attnbook.publishing._errors import BuildError
from attnbook.publishing._site.pdf._binding import bind
from attnbook.publishing._site.pdf._edition import Edition

_MARGINS: PdfMargins = {"top": "22mm", "bottom": "22mm", "left": "24mm", "right": "24mm"}
_TEXT_AREA: ViewportSize = {"width": 614, "height": 959}  # what they leave of A4, in CSS pixels
_PAGE_BREAKS = Path(__file__).with_name("page-breaks.js")
_PASSES = 4

_KANA = re.compile("[ぁ-ヶ]")
# Without a font, every character is the same box.
_DRAWS_JAPANESE = """() => {
  const [one, other] = [..."あ語"].map((character) => {
    const pen = document.createElement("canvas").getContext("2d");
    pen.font = `20px ${getComputedStyle(document.body).fontFamily}`;
    pen.fillText(character, 0, 20);
    return pen.canvas.toDataURL();
  });
  return one !== other;
}"""
_MISSING_PICTURES = "[...document.images].filter((image) => !image.naturalWidth).map((image) => image.src)"
_POINTED_AT = """[...document.querySelectorAll(".folio")].map((gap) => gap.parentNode.hash.slice(1))"""
_FILL_IN = """(folios) => {
  for (const gap of document.querySelectorAll(".folio")) {
    gap.textContent = folios[gap.parentNode.hash.slice(1)];
  }
}"""


def lay_out(tab: Page, edition: Edition) -> None:
    """Show the edition as it will be on paper."""
    tab.set_viewport_size(_TEXT_AREA)
    tab.emulate_media(media="print", color_scheme="light")
    tab.goto((edition.folder / "index.html").resolve().as_uri())  # the new content keeps this address
    document = bind(edition)
    tab.set_content(document, timeout=0)
    if _KANA.search(document) and not tab.evaluate(_DRAWS_JAPANESE):
        raise BuildError(
            f"{edition.file_name} has Japanese in it, and there is no Japanese font: "
            "install one, such as Debian's fonts-noto-cjk"
        )
    if missing := tab.evaluate(_MISSING_PICTURES):
        raise BuildError(f"the site lacks the picture {missing[0]}: run `attnbook build` again")
    tab.evaluate(_FILL_IN, dict.fromkeys(tab.evaluate(_POINTED_AT), "000"))
    tab.evaluate(_PAGE_BREAKS.read_text(encoding="utf-8"), _TEXT_AREA)


def print_edition(tab: Page, edition: Edition) -> bytes:
    """Return the PDF. Only a print tells on which page a thing falls, so a quick proof comes first."""
    lay_out(tab, edition)
    folios = _folios(tab.pdf(format="A4", margin=_MARGINS))
    for _ in range(_PASSES):
        tab.evaluate(_FILL_IN, folios)
        pdf = tab.pdf(format="A4", margin=_MARGINS, print_background=True, outline=True, tagged=True)
        stated, folios = folios, _folios(pdf)
        if stated == folios:
            return _compressed(pdf)
    raise BuildError(f"the page numbers in {edition.file_name} still change after {_PASSES} prints")


def _folios(pdf: bytes) -> dict[str, int]:
    """The number of the page that each link leads to, by the id of its target."""
    with pikepdf.open(BytesIO(pdf)) as document:
        numbers = {page.obj.objgen: number for number, page in enumerate(document.pages, 1)}
        places = document.Root.get("/Dests", pikepdf.Dictionary())
        return {name.removeprefix("/"): numbers[place[0].objgen] for name, place in places.items()}


def _compressed(pdf: bytes) -> bytes:
    """Chromium leaves the tags for screen readers uncompressed, and they are over half of the file."""
    smaller = BytesIO()
    with pikepdf.open(BytesIO(pdf)) as document:
        document.Root.PageMode = pikepdf.Name.UseOutlines
        document.save(smaller, object_stream_mode=pikepdf.ObjectStreamMode.generate)
    return smaller.getvalue()
