"""One bad book trips every guard that needs Sphinx."""

import re

import pytest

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
PAGES = {"faults": FAULTS, "raises": RAISES, "dies": DIES}


@pytest.fixture(scope="module")
def failure(new_book):
    book = new_book()
    book.contents(PAGES)
    for name, text in PAGES.items():
        book.page(name, text)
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
        ("faults", "figure = Figure()", "stderr:\n.*Glyph .* missing"),
        ("faults", "```{code-cell} ipython3\n:tags: [remove-input]", "no alt text"),
        ("faults", "no_such_function", "no source for"),
        ("faults", "guessed", "provenance term"),
        ("faults", "faults-nowhere", "undefined label"),
        ("faults", "assert claim", "raised AssertionError: the text is wrong"),
        ("raises", "1 / 0", "raised ZeroDivisionError"),
        ("dies", "os._exit", "did not finish"),
    ],
)
def test_the_fault_is_named_with_its_file_and_line(failure, page, culprit, message):
    line = PAGES[page].partition(culprit)[0].count("\n") + 1
    assert re.search(rf"{page}\.md:{line}: .*{message}", failure), failure


def test_an_exception_is_not_followed_by_its_echoes(failure):
    assert "never_defined" not in failure
    assert "Extension error" not in failure
