"""The Markdown is read back by a parser, which must find what the page said."""

import html
from base64 import b64encode

import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from attnbook.publishing._notebooks._prose import Prose

SVG = b'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'


def read_back(page, address="", images=None):
    markdown = Prose(address, images or {}).markdown(page)
    return BeautifulSoup(MarkdownIt().enable(["table", "strikethrough"]).render(markdown), "html.parser")


@pytest.mark.parametrize(
    "text",
    [
        *("# one", "- one", "+ one", "> one", "1. one", "2) two", "---", "a\n===", "a\n- b", "a\n1. b"),
        *("`a`", "```", "~~a~~", "*a* _b_", r"a\*b \[c\]", "<b> &amp;", "C #", "$5"),
        *("[a](b)", "![a](b)", "[1]: b", "a | b\n--|--", "| a |\n| - |", "a | b\n:- | -:", r"a \| b"),
    ],
)
@pytest.mark.parametrize(
    "place",
    ["<p>{}</p>", "<h2>{}</h2>", "<ul><li><p>{}</p></li></ul>", "<table><tr><th>{}</th></tr></table>"],
)
def test_text_stays_text(text, place):
    page = place.format(html.escape(text))
    found = read_back(page)
    assert found.get_text().split() == text.split()
    assert {tag.name for tag in found.find_all()} <= {"p", "h2", "ul", "li", "table", "thead", "tr", "th"}
    assert len(found.select("p, h2, li, th")) == 1


@pytest.mark.parametrize(
    "paragraph",
    [
        "10<sup>3</sup> and x<sub>i<sup>2</sup></sub>",
        "注意と<b>「鍵」</b>と<del>「値」</del>",
        '<abbr title="a &amp; b">AB</abbr>, <mark>c</mark>, <u>d</u>',
        "one<br/>two",
        'Look!<a href="https://example.org/a">at [0, 1) or (0, 1]</a>',
    ],
)
def test_markup_keeps_its_meaning(paragraph):
    assert read_back(f"<p>{paragraph}</p>").p.decode_contents() == paragraph


@pytest.mark.parametrize(
    ("paragraph", "markdown"),
    [
        ("$5 or $6", r"<span>\$</span>5 or <span>\$</span>6"),
        ('$5 for <span data-tex="x">x</span>', r"<span>\$</span>5 for $x$"),
        ("<ruby>鍵<rp>(</rp><rt>かぎ</rt><rp>)</rp></ruby>", "鍵（かぎ）"),
    ],
)
def test_what_only_jupyter_would_misread_is_spelled_out(paragraph, markdown):
    assert Prose("", {}).markdown(f"<p>{paragraph}</p>") == markdown


def test_a_computed_number_starts_no_list():
    assert (
        str(read_back('<p><span class="evaluated">3</span>. That is all.</p>').p) == "<p>3. That is all.</p>"
    )


def test_empty_blocks_leave_no_gap():
    assert Prose("", {}).markdown("<p>a</p><div></div><figure>\n<p>b</p></figure>") == "a\n\nb"


def test_an_address_may_hold_a_bracket():
    assert read_back('<a href="b).html">c</a>', "https://example.org/a.html").a["href"].endswith("/b%29.html")


@pytest.mark.parametrize(
    ("paragraph", "alone", "published"),
    [
        ('§3<span class="only-as-link"> · <a href="b.html">More</a></span>', "§3", "§3 · More"),
        ('<a href="a.py" download="a.py">Download a.py</a>', "a.py", "Download a.py"),
        ('Text<span class="site-only"><a href="a.ipynb">Notebook</a></span>', "Text", "Text"),
    ],
)
def test_words_that_only_label_a_link_go_with_it(paragraph, alone, published):
    assert read_back(f"<p>{paragraph}</p>").p.get_text() == alone
    assert read_back(f"<p>{paragraph}</p>", "https://example.org/").p.get_text() == published


def test_code_is_kept_to_the_letter():
    code = 'a = """\n```\n\n\n"""\n'
    assert read_back(f'<pre><span class="linenos">1</span>{code}</pre>').code.string == code
    assert read_back("<table><tr><td><code>a | b</code></td></tr></table>").td.code.string == "a | b"


def test_a_table_keeps_joined_cells_and_lists():
    rows = '<tr><td rowspan="2">a_b</td><td><ul><li>c</li><li>d</li></ul></td></tr><tr><td>e</td></tr>'
    table = read_back(f"<table>{rows}</table>").table
    assert [cell.get_text().split() for cell in table.select("td")] == [["a_b"], ["c", "d"], ["e"]]
    assert (table.td["rowspan"], len(table.select("li"))) == ("2", 2)


def test_an_image_is_carried_with_its_size_and_words(tmp_path):
    (tmp_path / "箱.svg").write_bytes(SVG)
    image = '<img alt="A &quot;box&quot;" src="_images/%E7%AE%B1.svg" style="width: 50%; height: 20px;">'
    found = read_back(f"<p>{image}\nand <code>x</code></p>", images={"_images/箱.svg": tmp_path / "箱.svg"})
    address = f"data:image/svg+xml;base64,{b64encode(SVG).decode()}"
    assert found.img.attrs == {"alt": 'A "box"', "src": address, "width": "50%", "height": "20"}
    assert found.code.string == "x"


def test_an_image_from_elsewhere_keeps_its_address():
    assert read_back('<img alt="" src="https://example.org/a.png">').img["src"] == "https://example.org/a.png"
