import pytest

from attnbook import language


def test_the_language_is_restored_after_a_failure():
    with language.using("en"):
        with pytest.raises(KeyError), language.using("ja"):
            raise KeyError(language.gettext("key"))
        assert language.gettext("key") == "key"


def test_an_unknown_language_is_refused():
    with pytest.raises(ValueError, match="en or ja, got 'jp'"):
        language.set_language("jp")


def test_only_finished_entries_of_visible_files_are_used(tmp_path, monkeypatch):
    folder = tmp_path / "locale/ja"
    folder.mkdir(parents=True)
    entries = ['msgid "key"', 'msgstr "キー"', "#, fuzzy", 'msgid "value"', 'msgstr "値"']
    entries += ['#~ msgid "key"', '#~ msgstr "鍵"']
    (folder / "a.po").write_bytes("\r\n".join(entries).encode("utf-8-sig"))
    (folder / "._a.po").write_bytes(b"\0\5\26\7\xb0")
    monkeypatch.setattr(language, "__file__", str(tmp_path / "language.py"))
    assert language._catalogue.__wrapped__("ja") == {"key": "キー"}
