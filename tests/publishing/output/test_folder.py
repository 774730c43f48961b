import shutil

import pytest

from attnbook.publishing._errors import BuildError
from attnbook.publishing._output._folder import Output


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def publish(out, tmp_path_factory):
    def run(part, files, draft=False):
        built = tmp_path_factory.mktemp("built")
        for name, text in files.items():
            (built / name).write_text(text)
        Output(out, draft=draft).publish({part: built})

    return run


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_text() for path in folder.rglob("*.html")}


def test_only_our_own_stale_files_are_removed(out, publish):
    publish("en", {"old.html": "1", "kept.html": "1"})
    publish("ja", {"old.html": "1"})
    (out / "en/mine.html").write_text("mine")
    publish("en", {"kept.html": "2"})
    assert contents(out) == {"en/kept.html": "2", "en/mine.html": "mine", "ja/old.html": "1"}


def test_an_added_file_stays_until_its_part_is_published_again(out, publish, tmp_path_factory):
    publish("en", {"a.html": "old", "b.html": "old"})
    added = tmp_path_factory.mktemp("added")
    for name in ("b.html", "c.html"):
        (added / name).write_text("added")
    Output(out, draft=False).add({"en": added})
    publish("ja", {"a.html": "new"})
    assert contents(out / "en") == {"a.html": "old", "b.html": "added", "c.html": "added"}
    publish("en", {"a.html": "new"})
    assert contents(out / "en") == {"a.html": "new"}


@pytest.mark.parametrize("theirs", ["en/b.html", "en"])
def test_a_file_that_is_not_ours_is_never_overwritten(out, publish, theirs):
    (out / theirs).parent.mkdir(parents=True)
    (out / theirs).write_text("mine")
    with pytest.raises(BuildError, match="in the way"):
        publish("en", {"a.html": "new", "b.html": "new"})
    assert [path.read_text() for path in out.rglob("*") if path.is_file()] == ["mine"]


def test_a_draft_never_replaces_a_full_site(out, publish):
    publish("en", {"a.html": "draft"}, draft=True)
    publish("en", {"a.html": "full"})
    with pytest.raises(BuildError, match="full site"):
        publish("en", {"a.html": "draft"}, draft=True)
    assert contents(out) == {"en/a.html": "full"}


def test_an_interruption_while_copying_leaves_the_old_site(out, publish, monkeypatch):
    publish("en", {"a.html": "old", "b.html": "old"})
    copy = shutil.copyfile

    def interrupted(source, target):
        if source.name == "b.html":
            raise KeyboardInterrupt
        copy(source, target)

    monkeypatch.setattr(shutil, "copyfile", interrupted)
    with pytest.raises(KeyboardInterrupt):
        publish("en", {"a.html": "new", "b.html": "new"})
    assert contents(out) == {"en/a.html": "old", "en/b.html": "old"}
    assert sorted(path.name for path in out.iterdir()) == [".attnbook.json", "en"]


def test_what_a_killed_build_left_is_cleared_away(out, publish):
    publish("en", {"a.html": "old"})
    (out / ".incoming-1x").mkdir()
    (out / ".incoming-1x/0").write_text("half")
    publish("en", {"a.html": "old"})
    assert sorted(path.name for path in out.iterdir()) == [".attnbook.json", "en"]


@pytest.mark.parametrize(
    "manifest",
    [
        b"",
        b"\xff",
        b"[]",
        b'{"draft": false, "files": {"en": ["en/a.h',
        b'{"draft": false, "files": {"en": "en/a.html"}}',
        b'{"draft": false, "files": {"en": ["../mine.html"]}}',
    ],
)
def test_a_damaged_manifest_is_named_and_nothing_is_touched(out, publish, manifest):
    publish("en", {"a.html": "old"})
    (out.parent / "mine.html").write_text("mine")
    (out / ".attnbook.json").write_bytes(manifest)
    with pytest.raises(BuildError, match=r"\.attnbook\.json is damaged"):
        publish("en", {"a.html": "new"})
    assert contents(out.parent) == {"out/en/a.html": "old", "mine.html": "mine"}
