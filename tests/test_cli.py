import signal
import sys
from pathlib import Path

import pytest

from attnbook import cli


@pytest.fixture
def refusal(capsys, tmp_path, monkeypatch):
    """Run the command in an empty folder, expect it to fail, and return its one line."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(signal, "signal", lambda *_: None)

    def run(*arguments):
        assert cli.main(arguments) == 1
        [line] = capsys.readouterr().err.splitlines()
        return line

    return run


def test_without_the_docs_extra_it_says_what_to_install(refusal, monkeypatch):
    monkeypatch.setitem(sys.modules, "myst_nb", None)
    line = refusal("build")
    assert "[docs]" in line
    assert "pip install attnbook" not in line


@pytest.mark.parametrize("module", ["myst_nb", "pikepdf", "playwright"])
def test_without_the_pdf_extra_it_says_what_to_install(refusal, monkeypatch, module):
    monkeypatch.setitem(sys.modules, module, None)
    assert "[pdf]" in refusal("pdf")


def test_an_unknown_page_is_named(refusal):
    assert "no-such-page.md" in refusal("build", "--page", "no-such-page")


@pytest.mark.parametrize(
    ("word", "page"),
    [
        ("./absent.md", "absent.md"),
        ("docs/ja/absent.md", "absent.md"),
        ("../absent.md", "absent.md"),
        ("part/v1.2", "part/v1.2.md"),
        ("/en/docs/en/part/absent.md", "part/absent.md"),
    ],
)
def test_a_page_is_looked_for_below_the_languages_folder(refusal, word, page):
    assert refusal("build", "--lang", "en", "--page", word).endswith(str(Path("en", page)))


def test_a_folder_with_someone_elses_site_is_refused_at_once(refusal, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    assert "in the way" in refusal("build", "--out", ".")
    assert [path.name for path in tmp_path.iterdir()] == ["index.html"]


def test_serving_needs_a_site(refusal):
    assert "attnbook build" in refusal("serve")


@pytest.mark.parametrize(
    "url", ["example.org/r", "https://me:secret@example.org/r", 'https://example.org/"r']
)
def test_an_address_that_cannot_be_published_is_refused(capsys, url):
    with pytest.raises(SystemExit):
        cli.main(["build", "--repo-url", url])
    assert "plain address" in capsys.readouterr().err


@pytest.mark.parametrize("option", [["--layer", "-1"], ["--head", "5.5"], ["--lang", "jp"]])
def test_a_malformed_option_of_inspect_is_named(capsys, option):
    with pytest.raises(SystemExit):
        cli.main(["inspect", "cat", *option])
    assert f"argument {option[0]}" in capsys.readouterr().err


def test_confirm_lists_until_it_is_told_what_to_confirm(refusal, capsys, tmp_path):
    for language in ("en", "ja"):
        (tmp_path / language).mkdir()
        for page in ("one", "two"):
            (tmp_path / language / f"{page}.md").write_text(f"({page})=\n# Title\n")

    def confirm(*arguments):
        return cli.main(["confirm", "--source", ".", *arguments]), capsys.readouterr().out

    status, listing = confirm()
    assert (status, listing.count("is new")) == (1, 2)
    assert not (tmp_path / "confirmed").exists()
    assert confirm("one") == (0, "confirmed one:opening\n")
    assert confirm("--all") == (0, "confirmed two:opening\n")
    assert confirm() == (0, "every section is as it was last confirmed\n")
    assert "'three' is not a page" in refusal("confirm", "--source", ".", "three")


def test_confirm_needs_a_book_of_ones_own(refusal):
    assert "is not a book" in refusal("confirm", "--all", "--source", ".")
    assert "installed" in refusal("confirm", "--all", "--source", str(Path(cli.__file__).parent / "_book"))


def test_confirm_takes_names_or_all_but_not_both(capsys):
    with pytest.raises(SystemExit):
        cli.main(["confirm", "--all", "no-such-page"])
    assert "not allowed with" in capsys.readouterr().err
