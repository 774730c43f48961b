"""One good book, built once, shows each piece of page syntax and what a reader can download."""

import json
import subprocess
from base64 import b64encode
from zipfile import ZipFile

import nbformat
import pytest
from bs4 import BeautifulSoup
from fontTools.ttLib import TTFont

from attnbook.publishing._notebooks._wheel import wheel_name

CHAPTER = r"""---
file_format: mystnb
kernelspec:
  name: python3
---

(second)=
# Second

```{code-cell} ipython3
:tags: [remove-cell]
from IPython.display import HTML, SVG
from attnbook.language import gettext, pick
share = 1 / 8; assert share < 1
```

The share is {eval}`f"{share:.3f}"`, {eval}`pick(en="it's", ja="です")`, at {const}`0.35`, in {cite:t}`smith`.
See {numref}`fig-second-box`. It costs \$5 or a_b \<c>. It is 10{sup}`3` times x{sub}`i`.

$$
\alpha = \const{0.5} x
$$

(second-more)=
## Words that are not the label

```{code-cell} ipython3
---
tags: [remove-input]
mystnb:
  image:
    alt: A box of {eval}`share` at {const}`0.5`.
  figure:
    caption: The box holds {eval}`share`.
    name: fig-second-box
---
SVG('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>')
```

```{code-cell} ipython3
:tags: [remove-input]
HTML('<div data-widget="toy">a still</div>')
```

(fig-second-moving)=
```{code-cell} ipython3
:tags: [remove-input]
still = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' width='4' height='4'/>"
image = f'<img class="ab-still" alt="Calm." src="{still}">'
HTML(f'<div class="ab-widget" lang="en" id="widget-w" aria-label="A &lt;b&gt;">{image}</div>')
```

```{source} attnbook.language.pick
```

![A dot.](dot.svg)

```{image} 点.svg
:alt: The same dot.
:width: 50%
```

::::{exercise}
:label: second-double

Double it.

```python
def double(x): ...
```
::::

```{solution-start} second-double
:class: dropdown
```

Add it to itself.

```{code-cell} ipython3
def double(x):
    return x + x

print(double(21))
print(gettext("Correct on all {count} inputs.").format(count=3))
```

```{code-cell} ipython3
:tags: [remove-cell]
only_here = double(1)
```

```{solution-end}
```

```{code-cell} ipython3
:tags: [remove-cell]
afterwards = 1
```

:::{exercise}
:label: second-think

Think.
:::

:::{provenance}
measured
: A share of {eval}`share`.
:::
"""
DOT = '<svg xmlns="http://www.w3.org/2000/svg" width="2" height="2"/>'
FIRST = "(first)=\n# First\n\n{reading-time}`first` minutes, {bundle}`all`. " + "word " * 450
COLLECTOR = """
def setup(app):
    from attnbook.publishing._syntax._provenance import entries

    def dump(app, error):
        found = [(page, e.kind, e.body.astext()) for page, box in entries(app.env).items() for e in box]
        (app.outdir / "entries.txt").write_text(repr(found), encoding="utf-8")

    app.connect("build-finished", dump)
"""


@pytest.fixture(scope="module")
def book(new_book):
    book = new_book()
    book.contents(["first"], ["second"])
    book.page("first", FIRST + "\n\n```{bibliography}\n```\n")
    book.page("second", CHAPTER)
    for image in ("en/dot.svg", "en/点.svg", "ja/dot.svg", "ja/点.svg"):
        book.write(image, DOT)
    book.write("data/references.bib", "@misc{smith, author={Jo Smith}, title={Boxes}, year={2001}}")
    book.write("conf.py", (book.docs / "conf.py").read_text(encoding="utf-8") + COLLECTOR)
    # The user's own `python3` kernel is not this interpreter, and must not be used.
    spec = book.folder / "jupyter/kernels/python3/kernel.json"
    spec.parent.mkdir(parents=True)
    spec.write_text(json.dumps({"argv": ["no-such-python"], "display_name": "", "language": "python"}))
    book.variables["JUPYTER_PATH"] = str(book.folder / "jupyter")
    git = ["git", "-C", book.folder, "-c", "user.name=T", "-c", "user.email=t@example.org"]
    for arguments in (["init"], ["add", "docs"], ["commit", "--no-gpg-sign", "-m", "Start"]):
        subprocess.run([*git, *arguments], check=True, capture_output=True)
    book.commit = subprocess.check_output([*git, "rev-parse", "HEAD"], text=True).strip()
    book.result = book.build(
        "--repo-url", "https://example.org/r.git", "--base-url", "https://example.org/b/"
    )
    assert book.result.returncode == 0, book.result.stderr
    return book


@pytest.fixture(scope="module")
def page(book):
    return BeautifulSoup(book.read("en/second.html"), "html.parser")


@pytest.fixture(scope="module")
def cells(book):
    notebook = nbformat.reads(book.read("en/_downloads/second.ipynb"), as_version=4)
    nbformat.validate(notebook)
    return notebook.cells


def test_the_build_shows_progress_and_says_what_to_open(book):
    assert "[ja] 3/3 second" in book.result.stdout
    assert book.result.stdout.splitlines()[-1] == f"Open {(book.out / 'ja/index.html').as_uri()}"


def test_values_come_from_a_kernel_in_the_pages_language(book, page):
    assert "The share is 0.125, it’s, at 0.35" in page.get_text()
    assert ">です<" in book.read("ja/second.html")
    assert page.select_one("figure img")["alt"] == "A box of 0.125 at 0.5."


def test_numbers_run_on_across_parts_and_restart_in_each_chapter(page):
    assert page.select_one("article h1").get_text().startswith("2.")
    numbers = [number.get_text().split()[-1] for number in page.select(".caption-number")]
    assert numbers == ["2.1", "2.1", "2.2"]


def test_a_permalink_is_the_label(page):
    assert [link["href"] for link in page.select("h1 .headerlink, h2 .headerlink")] == [
        "#second",
        "#second-more",
    ]


def test_math_is_mathml_with_a_small_licensed_font(book, page):
    assert page.select_one("div.math math").get_text() == "α=0.5x"
    with TTFont(book.out / "en/_static/math/math.woff2") as font:
        assert "MATH" in font
        assert {ord("𝛼"), ord("𝑥")} <= font.getBestCmap().keys()
        assert ord("∮") not in font.getBestCmap()
    assert "STIX Fonts Project Authors" in book.read("en/_static/math/OFL.txt")


def test_source_is_read_from_the_library(page):
    assert 'return ja if get_language() == "ja" else en' in page.select_one(".library-source").get_text()


def test_provenance_is_translated_and_recorded(book):
    assert "この本で測った値" in book.read("ja/second.html")
    assert book.read("en/entries.txt") == repr([("second", "measured", "A share of 0.125.")])


def test_reading_time_is_counted(book):
    assert "3 minutes" in BeautifulSoup(book.read("en/first.html"), "html.parser").get_text()


def test_the_base_url_reaches_pages_and_sitemap(book, page):
    assert page.select_one("link[rel=canonical]")["href"] == "https://example.org/b/en/second.html"
    assert "https://example.org/b/ja/first.html" in book.read("sitemap.xml")


def test_no_cache_is_published(book):
    assert not [path for path in book.snapshot() if path.suffix in (".doctree", ".pickle", ".stamp")]


def test_the_notebook_opens_with_the_sites_wheel_and_the_language(book, page, cells):
    notebook, wheel = (link["href"] for link in page.select("p:has(+ .exercise) a[download]"))
    assert notebook == "_downloads/second.ipynb"
    assert (book.out / "en" / wheel).is_file()
    assert f'ONLINE = "https://example.org/b/en/{wheel}"' in cells[1].source
    assert page.select_one(f'a[href="https://example.org/r/blob/{book.commit}/docs/en/second.md"]')
    assert 'set_language(\\"ja\\")' in book.read("ja/_downloads/second.ipynb")


def test_without_a_base_url_the_notebook_falls_back_on_the_repository(book):
    draft = book.folder / "draft"
    options = ["--page", "second", "--lang", "en", "--out", draft]
    assert book.build(*options, "--repo-url", "https://example.org/r.git").returncode == 0
    notebook = nbformat.read(draft / "en/_downloads/second.ipynb", as_version=4)
    assert f'ONLINE = "git+https://example.org/r.git@{book.commit}"' in notebook.cells[1].source


def test_the_notebooks_prose_is_plain_markdown(cells):
    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    for expected in [
        "The share is 0.125, it’s, at 0.35, in Smith",
        "2.1](https://example.org/b/en/second.html#fig-second-box)",
        r"It costs \$5 or a\_b &lt;c>.",
        "10<sup>3</sup> times x<sub>i</sub>",
        "$$\n\\alpha = {0.5} x\n$$",
        "The box holds 0.125.",
        "A share of 0.125.",
        "Boxes",
    ]:
        assert expected in prose
    assert not any(raw in prose for raw in ("{eval}", "{const}", "\\const", ":::", "```{", ")="))


def test_the_notebook_carries_the_pages_images(cells):
    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    address = f"data:image/svg+xml;base64,{b64encode(DOT.encode()).decode()}"
    assert f'<img alt="A dot." src="{address}">' in prose
    assert f'<img alt="The same dot." src="{address}" width="50%">' in prose


def test_the_notebook_keeps_definitions_and_outputs_but_not_hidden_assertions(cells):
    code = [cell for cell in cells if cell.cell_type == "code"]
    assert code[1].source.endswith("share = 1 / 8")
    assert code[2].outputs[0].data.keys() == {"image/png", "text/plain"}
    assert code[2].outputs[0].metadata == {"image/png": {"width": 9}}
    assert "a still" in code[3].outputs[0].data["text/html"]
    still, note = code[4].outputs
    assert ("image/png" in still.data, still.data["text/plain"]) == (True, "Calm.")
    assert "Run all cells" in note.data["text/markdown"]


def test_each_exercise_has_a_cell_to_fill_in_and_a_folded_solution(cells):
    stub, solution, blank = (cell for cell in cells if "tags" in cell.metadata)
    assert (stub.cell_type, stub.source) == ("code", "def double(x): ...")
    assert solution.cell_type == "markdown"
    assert solution.source.startswith("<details><summary>")
    assert "Add it to itself.\n\n```python\ndef double(x):" in solution.source
    assert solution.source.endswith("```\n42\n```\n\n</details>")  # and no verdict
    assert cells[cells.index(solution) + 1].source == "afterwards = 1"
    assert not [cell for cell in cells if "only_here" in cell.source]
    assert (blank.cell_type, blank.metadata.tags) == ("code", ["exercise"])


def test_the_bundle_names_figures_by_label_and_holds_no_dates(book):
    assert 'href="_downloads/attnbook-ja.zip"' in book.read("ja/first.html")
    with ZipFile(book.out / "ja/_downloads/attnbook-ja.zip") as bundle:
        assert {entry.date_time[0] for entry in bundle.infolist()} == {1980}
        assert [name.removeprefix("attnbook-ja/") for name in bundle.namelist()] == [
            "LICENSE.txt",
            *(f"figures/fig-second-{name}.{kind}" for name in ("box", "moving") for kind in ("png", "svg")),
            "index.html",
            *(
                f"{folder}/{name}"
                for folder in ("notebooks-without-solutions", "notebooks")
                for name in (wheel_name(), "second.ipynb")
            ),
        ]


def test_the_bundle_has_an_index_and_notebooks_without_solutions(book, cells, tmp_path):
    with ZipFile(book.out / "en/_downloads/attnbook-en.zip") as bundle:
        bundle.extractall(tmp_path)
    folder = tmp_path / "attnbook-en"
    index = BeautifulSoup((folder / "index.html").read_bytes(), "html.parser")
    assert index.h2.get_text() == "2. Second"
    box, moving = (" ".join(caption.get_text().split()) for caption in index.select("figcaption"))
    assert "2.1 The box holds 0.125." in box
    assert moving.startswith("A <b> Calm.")
    addresses = [tag.get("src") or tag["href"] for tag in index.select("img, a:not([href^='#'])")]
    assert all((folder / address).is_file() for address in addresses)
    assert "Permission is hereby granted" in (folder / "LICENSE.txt").read_text(encoding="utf-8")
    handout = nbformat.read(folder / "notebooks-without-solutions/second.ipynb", as_version=4)
    assert handout.cells == [cell for cell in cells if "Add it to itself." not in cell.source]
