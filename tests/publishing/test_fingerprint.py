import os

import pytest

from attnbook.publishing import _fingerprint
from attnbook.publishing._fingerprint import pages_in, shared_sources, signature


@pytest.fixture
def book(tmp_path, monkeypatch):
    monkeypatch.setattr(_fingerprint, "LIBRARY", tmp_path / "library")
    for folder in ("library/locale", "docs/data"):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / "docs/conf.py").touch()
    return tmp_path / "docs"


@pytest.mark.parametrize(
    "name", ["library/a.py", "library/locale/a.po", "library/a.js", "library/a.npz", "docs/data/a.toml"]
)
def test_adding_editing_undoing_renaming_and_deleting_a_file_all_count(book, name):
    file = book.parent / name
    seen = [signature(shared_sources(book))]
    for second, text in enumerate("121"):
        file.write_text(text)
        os.utime(file, (second, second))
        seen.append(signature(shared_sources(book)))
    renamed = file.rename(file.with_stem("b"))
    assert len({*seen, signature(shared_sources(book))}) == 5
    renamed.unlink()
    assert signature(shared_sources(book)) == seen[0]


def test_what_editors_leave_beside_a_file_is_no_source(book):
    for name in (".a.toml.swp", "._a.toml", "#a.toml#", "a.toml~", ".DS_Store"):
        (book / "data" / name).touch()
    assert shared_sources(book) == [book / "conf.py"]


def test_a_draft_names_its_pages_by_their_whole_paths(tmp_path):
    for name in ("c.md", "part/c.md", "_note.md", "._c.md"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert pages_in(tmp_path) == [tmp_path / "c.md", tmp_path / "part/c.md"]
    assert pages_in(tmp_path, ["part/c", "unwritten"]) == [tmp_path / "part/c.md"]
