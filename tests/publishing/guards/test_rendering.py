"""One bad book trips every guard that needs Sphinx."""

import re

import pytest
from bs4 import BeautifulSoup

HEAD = "---\nfile_format: mystnb\n---\n\n"
FAULTS = (
    HEAD
    + r"""(faults)=
# Faults

Some text,
then $\frac{1}{2$ here.

Some text,
then $\nosuchcommand$ here.

A gap $a \\[1em] b$.

A rune, $\text{ᚠ}$.

Some text,
then ** not bold ** here.

Some text,
then {eval}`missing_name`.

```{code-cell} ipython3
import numpy as np
from matplotlib.figure import Figure
from IPython.display import SVG
```

Unformatted, {eval}`np.float64(1) / 4`.

Undefined, {eval}`f"{np.nan:.0%}"`.

Typeset, {eval}`__import__("IPython").display.Math(f"x = {np.nan}")`.

```{eval} np.nan
```

Uncalled, {eval}`object()`.

Quotes, {eval}`type("Span", (), dict(__repr__=lambda _: "'a' to 'b'"))()`.

A word, {eval}`"banana nanometre"`.

```{code-cell} ipython3
:tags: [remove-cell]
figure = Figure()
figure.text(0, 0, "ᚠ")
figure.draw_without_rendering()
```

```{code-cell} ipython3
:tags: [remove-input]
SVG('<svg xmlns="http://www.w3.org/2000/svg"/>')
```

```{code-cell} ipython3
:tags: [remove-input, animation]
from IPython.display import HTML
HTML('<img id="frame" data-alt="">')
```

<video src="film.mp4"></video>

```{include} ../included.md
```

```{source} attnbook.no_such_function
```

:::{provenance}
guessed
: Anything.
:::

See {ref}`faults-nowhere`.

```{code-cell} ipython3
:tags: [remove-cell]
claim = False
assert claim, "the text is wrong"
```
"""
)
RAISES = HEAD + "(raises)=\n# Raises\n\n```{code-cell}\nfine = 1\n1 / 0\n```\n\n{eval}`never_defined`\n"
DIES = HEAD + "(dies)=\n# Dies\n\n```{code-cell}\nimport os; os._exit(1)\n```\n"
INCLUDED = "Some text,\nthen $\\alsonosuchcommand$.\n\nAnd {eval}`missing_too`.\n\nAnd ** loose.\n"


def solution(label, code):
    return (
        f"```{{exercise}}\n:label: {label}\n\nTry.\n```\n\n```{{solution-start}} {label}\n```\n\n"
        f"```{{code-cell}}\n{code}\n```\n\n```{{solution-end}}\n```\n\n"
    )


SOLUTIONS = (
    HEAD
    + "(solutions)=\n# Solutions\n\n```{code-cell}\nfrom attnbook.exercises import check\n"
    + 'from attnbook.language import set_language\ncheck("kernel-weights", print)\n```\n\n'
    + solution("ex-meant", ':tags: [fails-on-purpose]\ncheck("kernel-weights", min)')
    + solution("ex-wrong", 'wrong = max\ncheck("kernel-weights", wrong)')
    + solution("ex-silent", 'check("kernel-weights", sum).passed')
    + solution("ex-japanese", 'set_language("ja")\nprint(check("kernel-weights", abs))')
    + solution("ex-skipped", ':tags: [skip-execution]\ncheck("kernel-weights", all)')
    + solution("ex-raises", 'check("no-such-exercise", abs)')
    + solution("ex-not-run", 'check("kernel-weights", len)')
)
PAGES = {"faults": FAULTS, "raises": RAISES, "dies": DIES, "solutions": SOLUTIONS}


@pytest.fixture(scope="module")
def failure(new_book):
    book = new_book()
    book.contents(PAGES)
    for name, text in PAGES.items():
        book.page(name, text)
    book.write("included.md", INCLUDED)
    result = book.build("--lang", "en")
    assert result.returncode == 1
    assert not book.out.exists()
    return result.stderr


@pytest.mark.parametrize(
    ("page", "culprit", "message"),
    [
        ("faults", r"\frac{1}{2", "bad TeX"),
        ("faults", r"\nosuchcommand", "bad TeX"),
        ("faults", r"\\[1em]", "bad TeX: the gap"),
        ("faults", "A rune", "missing glyph"),
        ("faults", "** not bold", r"leftover \*\*"),
        ("faults", "missing_name", "raised NameError"),
        ("faults", "Unformatted", "format the value"),
        ("faults", "Undefined", "would print 'nan%', which is not a number"),
        ("faults", "{eval} np.nan", "which is not a number"),
        ("faults", "Uncalled", "format the value"),
        ("faults", "Typeset", "which is not a number"),
        ("faults", "figure = Figure()", "stderr:\n.*Glyph .* missing"),
        ("faults", "```{code-cell} ipython3\n:tags: [remove-input]", "no alt text"),
        ("faults", "no_such_function", "no source for"),
        ("faults", "guessed", "provenance term"),
        ("faults", "faults-nowhere", "undefined label"),
        ("faults", "assert claim", "raised AssertionError: the text is wrong"),
        ("faults", "```{code-cell} ipython3\n:tags: [remove-input, animation]", "no alt text"),
        ("faults", "<video", "no alt text"),
        ("included", "alsonosuchcommand", "bad TeX"),
        ("included", "missing_too", "raised NameError"),
        ("included", "** loose", r"leftover \*\*"),
        ("solutions", '", wrong)', "fails its check: Not yet"),
        ("solutions", '", sum)', "does not show that it passes"),
        ("solutions", '", abs))', "fails its check: まだ合っていません"),
        ("solutions", "skip-execution", "the solution is not run"),
        ("raises", "1 / 0", "raised ZeroDivisionError"),
        ("dies", "os._exit", "did not finish"),
    ],
)
def test_the_fault_is_named_with_its_file_and_line(failure, page, culprit, message):
    line = (PAGES | {"included": INCLUDED})[page].partition(culprit)[0].count("\n") + 1
    assert re.search(rf"{page}\.md:{line}: .*{message}", failure), failure


def test_an_exception_is_not_followed_by_its_echoes(failure):
    assert "never_defined" not in failure
    assert "banana" not in failure
    assert "Extension error" not in failure


def test_a_check_may_fail_outside_a_solution_or_on_purpose(failure):
    assert len(re.findall(r"solutions\.md:\d+: .*the solution", failure)) == 4


VALID = (
    HEAD
    + """(valid)=
# Valid

| power |
|---|
| x**2 |
| α**2, a ** b ** 2 and (a + b) ** -1 |

```{csv-table}
:file: ../table.csv
```

```{include} ../words.md
```

```{code-cell}
---
mystnb:
  image:
    alt: A "dot" <moves> by {const}`0.5` in {eval}`1 + 1` frames.
---
from IPython.display import HTML, display
from matplotlib.animation import ArtistAnimation
from matplotlib.figure import Figure

figure = Figure(figsize=(1, 1))
frames = [[figure.text(x, 0, "o")] for x in (0, 0.5)]
display(HTML(ArtistAnimation(figure, frames).to_jshtml()))
HTML('<video src="film.mp4"></video><img alt="Its own."><script>"<img>"</script>')
```

"""
    + solution(
        "ex-right",
        "import attnbook as ab\nfrom attnbook.exercises import check\n\n"
        'check("kernel-weights", lambda q, x, h: ab.nadaraya_watson(q, x, x, bandwidth=h).weights)',
    )
)


def test_an_animation_gets_its_cells_alt_text_and_other_valid_input_builds(new_book):
    book = new_book()
    book.contents(["valid"])
    book.page("valid", VALID)
    book.write("table.csv", "\ufeffrate,{const}`5%`\n")
    book.write("words.md", "Included, {eval}`6 * 7` times.")
    result = book.build("--lang", "ja")
    assert result.returncode == 0, result.stderr
    page = BeautifulSoup(book.read("ja/valid.html"), "html.parser").article
    alt = 'A "dot" <moves> by 0.5 in 2 frames.'
    assert [image["alt"] for image in page.select(".cell_output img")] == [alt, "Its own."]
    assert page.video["aria-label"] == alt
    assert page.select(".cell_output script")[-1].string == '"<img>"'
    assert "Included, 42 times." in page.text
