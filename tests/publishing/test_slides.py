"""From marks to a deck, in a small book."""

import re

import pytest
from bs4 import BeautifulSoup

from attnbook.publishing._slides._cutting import cut

FRONT = "---\nfile_format: mystnb\nkernelspec: {name: python3, display_name: Python 3}\n---\n\n"
ONE = """(one)=
# One

Not this. [Is $x$ *less* than `<b>`?]{.slide} Nor this.

% same-slide
$$
x < 1
$$ (eq-one)

```{aside-start} Why
```

% slide
A whole paragraph, with [a mark inside]{.slide}.

```{aside-end}
```

(one-code)=
## Code

% slide
```{code-cell} ipython3
print(6 * 7)
```

[It printed {eval}`6 * 7`; see {ref}`two`.]{.same-slide} [Guess.]{.ask}

% an ordinary comment
Left out. {slides}`two`

(one-summary)=
## Summary

- a
- b
- c
- d
- e
- f
"""


@pytest.fixture(scope="module")
def book(new_book):
    book = new_book()
    book.contents(["one", "two"])
    book.page("two", "(two)=\n# Two\n")
    return book


def test_marks_make_the_deck_and_do_not_show(book):
    book.page("one", FRONT + ONE)
    result = book.build("--lang", "en")
    assert result.returncode == 0, result.stderr
    deck = BeautifulSoup(book.read("en/slides/one.html"), "html.parser")
    assert [
        (sheet["data-kind"], sheet.h2.text, " ".join(sheet.select_one(".sheet-body").get_text(" ").split()))
        for sheet in deck.select(".sheet")[1:]
    ] == [
        ("text", "1. One", "Is x less than <b> ? (1.1) x < 1"),
        ("text", "Code", "print ( 6 * 7 ) 42 It printed 42 ; see Two ."),
        ("ask", "A question for the room", "Guess."),
        ("summary", "Summary", "a b c"),
        ("summary", "Summary", "d e f"),
        ("text", "Aside Why", "A whole paragraph, with a mark inside ."),
    ]
    assert [(link.find_parent("section")["id"], link["href"]) for link in deck.select("main a")] == [
        ("slide-6", "two.html")
    ]
    page = BeautifulSoup(book.read("en/one.html"), "html.parser").article
    assert [link["href"] for link in page.select("a[href^=slides]")] == ["slides/one.html", "slides/two.html"]
    assert not re.search(r"\bslide\b", page.text + book.read("en/_search/one.js"))


@pytest.mark.parametrize(
    ("english", "japanese", "complaint"),
    [
        ("[a]{.slid}", "[a]{.slid}", "one.md:4: {.slid} is none of the marks"),
        ("[a]{.slide}", "[a]{.ask}", "languages differ in the marks for slides"),
        ("% slide\n\n(one-b)=\n## B", "% slide\n\n(one-b)=\n## B", "no block follows it"),
        ("{slides}`three`", "{slides}`three`", "three is no chapter"),
    ],
)
def test_a_faulty_mark_fails_the_build(book, english, japanese, complaint):
    for language, text in [("en", english), ("ja", japanese)]:
        book.write(f"{language}/one.md", f"(one)=\n# One\n\n{text}\n")
    result = book.build()
    assert result.returncode == 1
    assert complaint in result.stderr


@pytest.mark.parametrize(
    ("caption", "line"),
    [
        ("A &lt; 0.5 in Fig. 2, by Li et al. and me. More.", "A &lt; 0.5 in Fig. 2, by Li et al. and me."),
        ("It is <em>so. Very</em> “big.” More.", "It is <em>so. Very</em> “big.”"),
        ("The weight of key B. More.", "The weight of key B."),
        ("重みは 0.5 です。続きです。", "重みは 0.5 です。"),
        ('Set-up. <span class="slide">The point.</span>', "The point."),
    ],
)
def test_a_figures_line(caption, line):
    (slide,) = cut(
        '<section id="a"><h1>A</h1><figure><img src="_images/a.svg" loading="lazy">'
        f'<figcaption><span class="caption-text">{caption}</span></figcaption></figure></section>'
    )
    assert slide.parts == ['<figure><img src="../_images/a.svg"/></figure>', f"<p>{line}</p>"]


def test_nothing_comes_from_a_solution():
    solution = '<details class="solution"><p class="slide">42</p><figure></figure></details>'
    assert cut(f'<section id="a"><h1>A</h1>{solution}</section>') == []
