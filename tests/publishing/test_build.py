"""An author's day: build, edit, break, and build again."""

import os

CHAPTER = """---
file_format: mystnb
---

(chapter)=
# Chapter

```{code-cell} ipython3
from attnbook.answer import ANSWER
assert ANSWER > 0
```

The answer is {eval}`ANSWER`.
"""


def pages_run(result):
    return [line.split()[-1] for line in result.stdout.splitlines() if line.startswith("[") and "/" in line]


def test_an_incremental_build_is_always_fresh_and_never_spoils_the_site(new_book):
    book = new_book()
    answer = book.library / "answer.py"
    answer.write_text("ANSWER = 41")
    book.contents(["chapter", "spare"])
    book.page("chapter", CHAPTER)
    book.page("spare", "(spare)=\n# Spare\n")
    assert pages_run(book.build("--lang", "en")) == ["chapter"]
    good = book.snapshot()

    unchanged = book.build("--lang", "en")
    assert (unchanged.returncode, pages_run(unchanged)) == (0, [])
    assert book.snapshot() == good

    # A page that has left the contents is noticed only after reading, and must be noticed every time.
    book.contents(["chapter"])
    for _ in range(2):
        failed = book.build("--lang", "en")
        assert failed.returncode == 1
        assert "spare.md: WARNING: document isn't included" in failed.stderr
        assert "chapter" not in pages_run(failed)

    for language in ("en", "ja"):
        (book.docs / language / "spare.md").unlink()
    answer.write_text("ANSWER = -1 * 1")
    for _ in range(2):
        failed = book.build("--lang", "en")
        assert (failed.returncode, pages_run(failed)) == (1, ["chapter"])
        assert "AssertionError" in failed.stderr
    assert book.snapshot() == good

    answer.write_text("ANSWER = 42")
    os.utime(answer, (0, 0))  # as when an old copy is put back
    (book.out / "en/notes.txt").write_text("mine")
    assert book.build("--lang", "en").returncode == 0
    assert ">42<" in book.read("en/chapter.html")
    assert "The answer is 42." in book.read("en/_downloads/chapter.ipynb")
    assert not (book.out / "en/spare.html").exists()
    assert "spare" not in book.read("en/chapter.html")
    assert book.read("en/notes.txt") == "mine"


def test_a_draft_stands_alone_but_still_catches_its_own_slips(new_book):
    book = new_book()
    book.contents(["unwritten"])
    links = "[Elsewhere](unwritten.md), {ref}`there <unwritten-part>` and {term}`bandwidth`."
    book.write("ja/new.md", f"(new)=\n# New\n\n{links}\n")
    book.write("ja/broken.md", "# No label, 0.5\n")
    result = book.build("--lang", "ja", "--page", "new")
    assert result.returncode == 0, result.stderr
    assert "Elsewhere" in book.read("ja/new.html")
    assert not (book.out / "ja/broken.html").exists()

    book.write("ja/new.md", "(new)=\n# New\n\n{numref}`fig-new-typo`\n")
    assert "new.md:4: WARNING: undefined label" in book.build("--lang", "ja", "--page", "new").stderr


def test_a_fault_in_the_sources_stops_the_build_before_any_cell_runs(new_book):
    book = new_book()
    book.contents(["chapter"])
    book.page("chapter", CHAPTER + "Or 0.5.\n")
    result = book.build()
    assert (result.returncode, pages_run(result)) == (1, [])
    assert f"{book.docs / 'ja' / 'chapter.md'}:14: typed decimal 0.5" in result.stderr
