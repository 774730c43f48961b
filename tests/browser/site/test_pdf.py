"""The PDF: the whole book is laid out, and a site of two chapters is printed."""

import json
import re
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stderr, redirect_stdout
from functools import cache
from io import BytesIO, StringIO
from types import SimpleNamespace
from unicodedata import normalize
from unittest.mock import patch

import matplotlib
import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import Error
from pypdf import PdfReader

from attnbook import cli
from attnbook.publishing._errors import BuildError
from attnbook.publishing._locks import locked
from attnbook.publishing._output._folder import Output
from attnbook.publishing._output._places import site_lock
from attnbook.publishing._site.pdf import _chromium, _printing, _publishing
from attnbook.publishing._site.pdf._binding import bind
from attnbook.publishing._site.pdf._edition import Edition
from attnbook.publishing._site.pdf._printing import lay_out, print_edition

from ...built import LANGUAGE, LANGUAGES

KEPT = ("index.html", "softmax.html", "kernel-regression.html", "references.html")
BOOK = f"{LANGUAGE}/attnbook-{LANGUAGE}.pdf"
CLIPPED = """[...document.querySelectorAll("pre, table, math[display=block], img")]
  .filter((box) => box.getBoundingClientRect().right > innerWidth + 1
    || (box.matches("pre") && box.scrollWidth > box.clientWidth + 1))
  .map((box) => box.textContent.slice(0, 80))"""
DEAD_LINKS = """[...document.links].map((link) => link.getAttribute("href"))
  .filter((href) => !/^https?:/.test(href) && !document.getElementById(href.slice(1)))"""
WORDS = {
    "en": (r"Exercise([\d.]+)Solutiononpage(\d+)", r"exercise([\d.]+)Exerciseonpage(\d+)"),
    "ja": (r"演習([\d.]+)解答は(\d+)ページ", r"演習([\d.]+)の解答問題は(\d+)ページ"),
}


@pytest.fixture(scope="module")
def short_book(built_site, tmp_path_factory):
    """A language's files, as a build of two chapters would write them."""
    folder = tmp_path_factory.mktemp("short")
    for assets in ("_static", "_images"):
        shutil.copytree(built_site / LANGUAGE / assets, folder / assets)
    for name in KEPT:
        html = (built_site / LANGUAGE / name).read_text(encoding="utf-8")
        html = re.sub(r'<a class="site-pdf".*?</a>|<link rel="canonical".*?>', "", html)
        for entry, page in re.findall(r'(<li class="toctree-l1"><a [^>]*href="(.*?)".*</li>)', html):
            html = html if page in KEPT else html.replace(entry, "")
        (folder / name).write_text(html, encoding="utf-8")
    return folder


@pytest.fixture
def site(short_book, tmp_path):
    Output(tmp_path / "site", draft=False).publish({LANGUAGE: short_book})
    return tmp_path / "site"


@pytest.fixture(scope="module")
def printed_site(short_book, tmp_path_factory):
    site = tmp_path_factory.mktemp("printed") / "site"
    Output(site, draft=False).publish({LANGUAGE: short_book})
    assert attnbook_pdf(site) == ""
    return site


@pytest.fixture(scope="module")
def book(printed_site):
    return PdfReader(printed_site / BOOK)


@pytest.fixture
def no_printing(monkeypatch):
    monkeypatch.setattr(_publishing, "_print_all", lambda editions: [b"%PDF" for _ in editions])


def attnbook_pdf(site, *options):
    """Run the command and return its complaint. It gets a thread, since this one may have a Playwright."""
    arguments = ["pdf", str(site), "--source", str(site.parent / "docs"), *map(str, options)]
    with (
        patch.object(signal, "signal"),
        redirect_stderr(StringIO()) as complaint,
        ThreadPoolExecutor() as pool,
    ):
        assert pool.submit(cli.main, arguments).result() == bool(complaint.getvalue())
    return complaint.getvalue()


def snapshot(site):
    return {file: file.read_bytes() for file in site.rglob("*") if file.is_file()}


@cache
def read(pdf):
    """Each page's text, and the share of its text area that is below its last line. This is slow."""
    return [_read(page) for page in pdf.pages]


def _read(page):
    margin, height = 22 * 72 / 25.4, float(page.mediabox.height)
    lines = []

    def note(text, matrix, text_matrix, *_):
        if text.strip():
            lines.append(text_matrix[5] * matrix[3] + matrix[5])

    text = "".join(page.extract_text(visitor_text=note).split())  # a PDF does not record spaces faithfully
    return normalize("NFKC", text), (min(y for y in lines if y > margin) - margin) / (height - 2 * margin)


def texts(pdf):
    return [text for text, _ in read(pdf)]


def blank_shares(pdf):
    return [share for _, share in read(pdf)]


def test_the_whole_book_fits_on_paper(visit, built_site, language):
    edition = Edition(built_site / language)
    assert {*edition.pages, "search"} == {page.stem for page in edition.folder.glob("*.html")}
    tab = visit("about:blank")
    lay_out(tab, edition)
    assert tab.evaluate(CLIPPED) == []
    assert tab.evaluate(DEAD_LINKS) == []
    assert tab.locator("details:not([open]), .dark-form, button:visible, select:visible").count() == 0
    assert tab.locator(".ab-still:visible").count() == tab.locator(".ab-widget").count() > 0
    at_the_back = tab.locator("body > article:last-child .solution .folio").count()
    assert at_the_back == tab.locator(".solution").count() == tab.locator(".exercise .folio").count() > 0
    captions = "".join(tab.locator("figcaption .caption-number").all_text_contents())
    numbers = [(int(chapter), int(figure)) for chapter, figure in re.findall(r"(\d+)\.(\d+)", captions)]
    assert numbers == sorted(numbers) != []


def test_the_built_pages_link_to_a_pdf_only_if_it_is_there(built_site, language):
    is_there = (built_site / language / f"attnbook-{language}.pdf").exists()
    pages = (built_site / language).glob("*.html")
    assert {b'class="site-pdf"' in page.read_bytes() for page in pages} == {is_there}


def test_the_pages_link_to_the_book_from_a_file_without_javascript(printed_site, new_context):
    tab = new_context(java_script_enabled=False, viewport={"width": 1280, "height": 740}).new_page()
    tab.goto((printed_site / LANGUAGE / "softmax.html").as_uri())
    for place in ("#site-menu", ".site-extras"):
        link = tab.locator(f"{place} > .site-pdf:visible")
        assert link.evaluate("link => link.href") == (printed_site / BOOK).as_uri()


def test_the_book_has_a_title_contents_bookmarks_and_running_feet(book, printed_site, parsed):
    def headings(page, selector):
        found = parsed(printed_site / LANGUAGE / page).select(selector)
        return [heading.text.removesuffix("#") for heading in found]

    assert [book.metadata.title] == headings("index.html", "h1")
    [title] = headings("kernel-regression.html", "h1")
    place = [getattr(bookmark, "title", None) for bookmark in book.outline].index(title)
    sections = [bookmark.title for bookmark in book.outline[place + 1] if not isinstance(bookmark, list)]
    assert sections == headings("kernel-regression.html", "section > h2")
    folio = book.get_destination_page_number(book.outline[place]) + 1
    pages = texts(book)
    assert f"{title}{folio}".replace(" ", "") in pages[1]
    assert f"{folio + 1}{title}".replace(" ", "") in pages[folio]
    assert "JavaScript" not in "".join(pages)
    assert (printed_site / BOOK).stat().st_size < 50_000 * len(pages)


def test_each_exercise_and_its_solution_give_the_page_of_the_other(book):
    exercises, solutions = (
        {
            number: (folio, int(other))
            for folio, text in enumerate(texts(book), 1)
            for number, other in re.findall(pattern, text)
        }
        for pattern in WORDS[LANGUAGE]
    )
    assert {"2.1", "3.1"} <= set(exercises)
    assert exercises == {number: pair[::-1] for number, pair in solutions.items()}
    assert max(folio for folio, _ in exercises.values()) < min(folio for folio, _ in solutions.values())


def test_no_page_within_a_chapter_is_half_empty(book):
    ends = {book.get_destination_page_number(each) for each in book.outline if not isinstance(each, list)}
    shares = [share for folio, share in enumerate(blank_shares(book)[:-1], 1) if folio not in ends]
    assert len(shares) > 10
    assert max(shares) < 0.4


def test_text_fills_the_room_that_a_figure_cannot_use(site, page, monkeypatch, tmp_path):
    (site / LANGUAGE / "tall.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 3"/>')
    figure = '<div class="cell"><figure><picture><img src="tall.svg"></picture><p>Caption</p></figure></div>'
    chapter = f"<h1>Title</h1>{'<p>Before</p>' * 13}{figure}<section><h2>Next</h2>{'<p>After</p>' * 20}"
    file = site / LANGUAGE / "softmax.html"
    html = re.sub(r"(?s)(<article.*?>).*(</article>)", rf"\1<section>{chapter}\2", file.read_text("utf-8"))
    file.write_text(html, encoding="utf-8")
    edition = Edition(site / LANGUAGE, ["softmax"])
    floated = PdfReader(BytesIO(print_edition(page, edition)))
    assert blank_shares(floated)[0] < 0.15
    assert "Caption" in texts(floated)[1]

    (tmp_path / "nothing.js").write_text("() => {}")
    monkeypatch.setattr(_printing, "_PAGE_BREAKS", tmp_path / "nothing.js")
    assert blank_shares(PdfReader(BytesIO(print_edition(page, edition))))[0] > 0.4


def test_a_handout_keeps_its_numbers_and_leaves_the_site_alone(printed_site, tmp_path, monkeypatch):
    before = snapshot(printed_site)
    monkeypatch.chdir(tmp_path)
    assert attnbook_pdf(printed_site, "--page", "docs/en/kernel-regression.md", "--no-solutions") == ""
    assert snapshot(printed_site) == before
    handout = PdfReader(tmp_path / f"attnbook-{LANGUAGE}-kernel-regression-no-solutions.pdf")
    text = "".join(texts(handout))
    assert handout.outline[0].title.startswith("3. ")
    assert re.search(r"(Fig\.|図)3\.1.*(Exercise|演習)3\.1.*Nadaraya", text)
    assert "(3.1)" in text
    assert not re.search("Solution|解答", text)


@pytest.mark.parametrize("published", ["", "https://example.org/book/"])
def test_a_handouts_links_lead_within_it_or_to_the_published_site(site, published):
    if published:
        with (site / LANGUAGE / "index.html").open("a", encoding="utf-8") as front:
            front.write(f'<link rel="canonical" href="{published}index.html">')
    handout = BeautifulSoup(bind(Edition(site / LANGUAGE, ["kernel-regression"])), "html.parser")
    links = {link["href"] for link in handout.select("a[href]")}
    ids = {f"#{target['id']}" for target in handout.select("[id]")}
    assert {link for link in links if not link.startswith("http")} <= ids
    assert any(
        link.startswith("https://example.org/book/attention-is-regression.html") for link in links
    ) == bool(published)
    cited = re.findall(
        r'references\.html#(cite-[^"]+)', (site / LANGUAGE / "kernel-regression.html").read_text("utf-8")
    )
    listed = {entry["id"] for entry in handout.select(".citation")}
    assert listed == {f"references--{name}" for name in cited} != set()


def test_full_entry_gives_its_page_or_is_left_out(built_site):
    assert "Full entry on page" in bind(Edition(built_site / "en", ["soft-lookup", "misconceptions"]))
    handout = BeautifulSoup(bind(Edition(built_site / "en", ["soft-lookup"])), "html.parser")
    assert handout.select(".beliefs .remark")
    assert all(link.has_attr("href") for link in handout.select(".only-as-link > *"))


def test_links_to_things_to_take_away_are_not_printed(site, page):
    file = site / LANGUAGE / "softmax.html"
    links = '</h1><p class="site-only">TAKEN</p>'
    file.write_text(file.read_text(encoding="utf-8").replace("</h1>", links), encoding="utf-8")
    assert "TAKEN" not in bind(Edition(site / LANGUAGE, ["softmax"]))
    page.goto(file.as_uri())
    assert page.locator("p:visible", has_text="TAKEN").count() == 1
    page.emulate_media(media="print")
    assert page.locator("p:visible", has_text="TAKEN").count() == 0


def test_printing_again_adds_no_link_and_a_build_takes_away_pdf_and_links(site, short_book, no_printing):
    built = snapshot(site)
    assert attnbook_pdf(site) == ""
    printed = snapshot(site)
    assert BOOK in json.loads(printed[site / ".attnbook.json"])["files"][LANGUAGE]
    assert attnbook_pdf(site) == ""
    assert snapshot(site) == printed
    Output(site, draft=False).publish({LANGUAGE: short_book})
    assert snapshot(site) == built


def test_printing_waits_for_a_build(site, no_printing):
    with ThreadPoolExecutor() as pool, redirect_stdout(StringIO()) as said:
        with locked(site_lock(site.parent / "docs", site)):
            printing = pool.submit(attnbook_pdf, site)
            while "waiting" not in said.getvalue():
                with pytest.raises(TimeoutError):
                    printing.result(timeout=0.1)
            assert not (site / BOOK).exists()
        assert printing.result() == ""
    assert (site / BOOK).exists()


def test_a_failed_print_leaves_the_site_as_it_was(site):
    shutil.rmtree(site / LANGUAGE / "_images")
    before = snapshot(site)
    assert "lacks the picture" in attnbook_pdf(site)
    assert snapshot(site) == before


def test_what_cannot_be_printed_is_named(site, short_book, no_printing):
    assert "holds no built site" in attnbook_pdf(site.parent / "nothing")
    assert re.search("no page 'softmux'.* softmax", attnbook_pdf(site, "--page", "softmux"))
    assert "there is no book in" in attnbook_pdf(site, "--lang", "en" if LANGUAGE == "ja" else "ja")
    assert "is a file" in attnbook_pdf(site, "--out", site / ".attnbook.json")
    (site / BOOK).write_text("mine")
    assert "in the way" in attnbook_pdf(site)
    (site / ".attnbook.json").unlink()
    assert "give --out" in attnbook_pdf(site)
    Output(site.parent / "draft", draft=True).publish({LANGUAGE: short_book})
    assert "holds a draft" in attnbook_pdf(site.parent / "draft")


@pytest.mark.skipif(sys.platform != "linux" or "ja" not in LANGUAGES, reason="hides fonts from fontconfig")
def test_japanese_is_not_printed_without_a_font(site, tmp_path, monkeypatch):
    fonts = f"<dir>{matplotlib.get_data_path()}/fonts/ttf</dir><cachedir>{tmp_path}/cache</cachedir>"
    (tmp_path / "fonts.conf").write_text(f"<fontconfig>{fonts}</fontconfig>")
    monkeypatch.setenv("FONTCONFIG_FILE", str(tmp_path / "fonts.conf"))
    assert "no Japanese font" in attnbook_pdf(site, "--page", "softmax", "--out", tmp_path)


def test_a_browser_that_is_not_on_path_is_sought_by_its_channel(monkeypatch):
    def having(installed):
        def launch(channel, **_):
            if channel != installed:
                raise Error("not found")
            return channel

        return SimpleNamespace(launch=launch)

    monkeypatch.setenv("PATH", "")
    assert _chromium.launch(having("msedge")) == "msedge"
    with pytest.raises(BuildError, match="playwright install chromium"):
        _chromium.launch(having("firefox"))


def test_the_module_still_prints_into_a_folder(site, tmp_path):
    def run(folder):
        command = [sys.executable, "-m", "attnbook.publishing._site.pdf", folder, tmp_path / "pdf"]
        return subprocess.run(command, capture_output=True, text=True, encoding="utf-8", check=False)

    refused = run(tmp_path)
    assert (refused.returncode, "holds no built site" in refused.stderr) == (2, True)
    front = site / LANGUAGE / "index.html"
    front.write_text(re.sub('<li class="toctree-l1">.*', "", front.read_text("utf-8")), encoding="utf-8")
    assert run(site).returncode == 0
    assert len(PdfReader(tmp_path / "pdf" / f"attnbook-{LANGUAGE}.pdf").pages) > 1
