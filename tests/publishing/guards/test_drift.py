import json
import shutil

import pytest

from attnbook.publishing._errors import BuildError
from attnbook.publishing._guards._drift import confirm, drift_notices, warn_of_drift

CELL = """```{{code-cell}} ipython3
---
tags: [remove-input]
mystnb:
  image:
    alt: {}
  figure:
    name: fig-keys
    caption: {}
---
total = 1 + 2  # {}
print("{}", total)
```
"""
ENGLISH = f"""(keys)=
# Keys

> A lookup cannot say that nothing
> was found.

(keys-limit)=
## The limit

The weights sum to 1. See {{ref}}`the start <keys>` and `scale=1`.

| key | weight |
|---|--:|

{CELL.format("Two bars.", "The better key wins.", "add them", "sum")}
```{{include}} _note.md
```
"""
JAPANESE = f"""(keys)=
# キー

> 辞書引きは「該当なし」と答えられません。

(keys-limit)=
## 限界

重みの和は 1 です。アテンションの{{ref}}`冒頭 <keys>`と `scale=1` を見てください。

| キー | 重み |
|---|--:|

{CELL.format("棒が二本あります。", "よいキーが勝ちます。", "足す", "合計")}
```{{include}} _note.md
```
"""
GLOSSARY = r"""format = 1

[[term]]
id = "query"
name = { en = "query", ja = "クエリ" }
section = "keys"
definition.en = 'What is looked for.'
definition.ja = '探しものです。'

[[symbol]]
tex = '\tau'
meaning.en = 'The temperature.'
meaning.ja = '温度です。'
"""
FILES = {
    "en/keys.md": ENGLISH,
    "ja/keys.md": JAPANESE,
    "en/_note.md": "A note.\nIt is short.\n",
    "ja/_note.md": "短い注です。\n",
    "en/other.md": "(other)=\n# Other\n",
    "ja/other.md": "(other)=\n# ほか\n",
    "data/glossary.toml": GLOSSARY,
}


@pytest.fixture
def book(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    confirm(tmp_path)
    return tmp_path


def edit(file, old, new):
    text = file.read_text(encoding="utf-8")
    assert old in text
    file.write_text(text.replace(old, new), encoding="utf-8")


def notices(book):
    return [notice.replace("\\", "/").replace(f"{book.as_posix()}/", "") for notice in drift_notices(book)]


def records(book):
    return {file.name: file.read_bytes() for file in (book / "confirmed").iterdir()}


def test_a_change_to_one_language_is_listed_until_it_is_confirmed(book):
    edit(book / "en/keys.md", "cannot", "can always")
    assert notices(book) == [
        "en/keys.md:2: keys:opening changed in English only; compare ja/keys.md:2\n"
        "    en/keys.md:4: # Keys A lookup [-cannot-]{+can always+} say that nothing was found."
    ]
    assert confirm(book, ["keys:opening"]) == ["keys:opening"]
    assert notices(book) == []


def test_a_change_to_both_languages_shows_both(book):
    edit(book / "en/keys.md", "cannot", "can")
    edit(book / "ja/keys.md", "ません", "ます")
    [notice] = notices(book)
    assert "changed in both languages" in notice
    assert "[-cannot-]{+can+}" in notice
    assert "答[-えられません-]{+えられます+}。" in notice


@pytest.mark.parametrize(
    ("place", "old", "new", "name", "shown"),
    [
        ("en/keys.md:8", "The limit", "The end", "keys-limit", "[-limit-]{+end+}"),
        ("en/keys.md:10", "<keys>", "<other>", "keys-limit", "[-keys-]{+other+}"),
        ("en/keys.md:10", "scale=1", "scale=-1", "keys-limit", "{+-+}"),
        ("en/keys.md:10", "weights sum", "weight s sum", "keys-limit", "{+weight s+}"),
        ("en/keys.md:12", "| weight", "| score", "keys-limit", "{+score+}"),
        ("en/keys.md:20", "Two bars", "Two red bars", "keys-limit", "Two {+red+} bars"),
        ("en/keys.md:23", "better key", "key", "keys-limit", "The [-better-] key"),
        ("ja/keys.md:24", "足す", "引く", "keys-limit", "[-足す-]{+引く+}"),
        ("ja/keys.md:25", "合計", "平均", "keys-limit", "[-合計-]{+平均+}"),
        ("en/_note.md:2", "short", "long", "keys-limit", "[-short-]{+long+}"),
        ("data/glossary.toml:5", "クエリ", "問い", "term-query", "[-クエリ-]{+問い+}"),
        ("data/glossary.toml:8", "探しもの", "答え", "term-query", "{+答えです+}"),
        ("data/glossary.toml:12", "temperature", "heat", "symbol-tau", "{+heat+}"),
    ],
)
def test_every_kind_of_text_is_watched(book, place, old, new, name, shown):
    edit(book / place.partition(":")[0], old, new)
    [notice] = notices(book)
    heading, passage = notice.splitlines()
    assert f" {name} changed in " in heading
    assert shown in passage
    assert passage.startswith(f"    {place}: ")
    assert confirm(book, [name]) == [name]


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("en/keys.md", " that nothing\n> was", "\n> that nothing was"),
        ("en/keys.md", "sum to 1. See", "sum\nto 1.\nSee"),
        ("ja/keys.md", "アテンション", "アテン\nション"),
        ("ja/keys.md", "和は 1 です。", "和は\n1 です。\n"),
        ("ja/keys.md", "棒が", "棒か\u3099"),
        ("en/keys.md", "caption: The better", "caption: >\n      The\n      better"),
        ("en/keys.md", "|---|--:|", "| ------ | -----: |"),
        ("en/keys.md", "total = 1 + 2", "one = 1\ntotal = one + 2"),
        ("en/keys.md", "remove-input", "hide-input"),
        ("data/glossary.toml", "'What is looked for.'", '"""What is\nlooked for."""'),
        ("data/glossary.toml", 'section = "keys"', 'section = "other"'),
    ],
)
def test_layout_and_code_are_no_change(book, file, old, new):
    before = records(book)
    edit(book / file, old, new)
    assert notices(book) == []
    assert confirm(book) == []
    assert records(book) == before


def test_a_deletion_is_shown_even_at_the_end_of_a_section(book):
    edit(book / "en/keys.md", "found.", "")
    [notice] = notices(book)
    assert notice.endswith("en/keys.md:5: lookup cannot say that nothing was [-found.-]")


def test_a_bom_and_crlf_are_no_change(book):
    for file in [*(book / name for name in FILES), *(book / "confirmed").iterdir()]:
        file.write_text(file.read_text(encoding="utf-8"), encoding="utf-8-sig", newline="\r\n")
    assert notices(book) == []


def test_a_file_that_includes_itself_is_read_once(book):
    edit(book / "en/_note.md", "A note.", "```{include} /_note.md\n```\nA note.")
    [notice] = notices(book)
    assert notice.count("{include}") == 2  # the page's, as context, and the new one


@pytest.mark.parametrize(
    "directive", ["{code-cell}\n:load: _f", "{code-cell}\n---\nload: '_f'\n---", "{csv-table}\n:file: /_f"]
)
def test_a_file_that_an_option_names_is_watched(book, directive):
    edit(book / "en/_note.md", "A note.", f"```{directive}\n```")
    (book / "en/_f").write_text("x = 1\nprint('It cannot')", encoding="utf-8")
    confirm(book)
    edit(book / "en/_f", "cannot", "can")
    [notice] = notices(book)
    assert "en/_f:2: " in notice
    assert "[-cannot-]{+can+}" in notice


def test_a_rewritten_section_is_shown_in_brief(book):
    text = "".join(
        f"Old {n} one two three four five six seven eight nine ten more words.\n" for n in range(8)
    )
    edit(book / "en/other.md", "Other\n", "Other\n" + text)
    confirm(book)
    edit(book / "en/other.md", "Old", "new " * 200)
    [notice] = notices(book)
    assert notice.endswith("and 3 more in English")
    assert max(map(len, notice.splitlines())) < 300


def test_a_section_is_confirmed_alone_and_a_page_whole(book):
    for file, old in [("keys", "cannot"), ("keys", "limit\n"), ("keys", "wins"), ("other", "Other")]:
        edit(book / f"en/{file}.md", old, f"new {old}")
    assert confirm(book, ["keys:opening"]) == ["keys:opening"]
    assert confirm(book, ["docs/en/keys.md"]) == ["keys-limit"]
    [left] = notices(book)
    assert "other:opening" in left


def test_a_new_section_needs_both_languages(book):
    edit(book / "en/other.md", "Other\n", "Other\n\n(other-more)=\n## More\n")
    assert notices(book) == ["en/other.md:5: other-more is in English only"]
    with pytest.raises(BuildError, match=r"other\.md:5: other-more has no translation"):
        confirm(book, ["other"])
    edit(book / "ja/other.md", "ほか\n", "ほか\n(other-more)=\n## さらに\n")
    assert notices(book) == ["en/other.md:5: other-more is new, and not yet confirmed; compare ja/other.md:4"]


def test_confirming_forgets_what_was_deleted(book):
    for language in ("en", "ja"):
        (book / language / "other.md").unlink()
        edit(book / language / "keys.md", "(keys-limit)=", "(keys-end)=")
    confirm(book, ["keys-end"])
    assert sorted(records(book)) == ["glossary.toml.json", "keys.json"]
    assert list(json.loads(records(book)["keys.json"])["sections"]) == ["keys:opening", "keys-end"]


def test_an_unknown_name_confirms_nothing(book):
    edit(book / "en/keys.md", "cannot", "can")
    with pytest.raises(BuildError, match="did you mean keys-limit"):
        confirm(book, ["keys", "keys-limt"])
    assert len(notices(book)) == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{\n "format": 1,\n<<<<<<< HEAD\n', "keys.json:3: the record is not JSON (a merge conflict?)"),
        ("", "not JSON"),
        ("[]", "damaged"),
        ('{"format": 1, "sections": {"keys-limit": {"en": ["A."]}}}', "damaged"),
        ('{"format": 1, "sections": {"keys-limit": {"en": [1], "ja": []}}}', "damaged"),
        ('{"format": 2}', "needs a later attnbook"),
    ],
)
def test_a_damaged_record_gets_one_line_and_is_not_overwritten(book, text, cause):
    (book / "confirmed/keys.json").write_text(text, encoding="utf-8")
    [notice] = notices(book)
    assert cause in notice
    assert "\n" not in notice
    assert confirm(book, ["other"]) == []
    with pytest.raises(BuildError, match=r"keys\.json"):
        confirm(book)


def test_a_record_of_format_1_is_read(book):
    pair = {"en": ["# Other"], "ja": ["# ほか"]}
    record = json.dumps({"format": 1, "sections": {"other:opening": pair}})
    (book / "confirmed/other.json").write_text(record, encoding="utf-8")
    assert notices(book) == []


def test_a_draft_hears_only_of_its_own_pages(book, capsys):
    edit(book / "en/keys.md", "cannot", "can")
    edit(book / "data/glossary.toml", "temperature", "heat")
    (book / "ja/alone.md").write_text("(alone)=\n# 下書き\n", encoding="utf-8")
    warn_of_drift(book, ["other", "alone"])
    assert capsys.readouterr().err == ""
    warn_of_drift(book, ["keys"])
    warning = capsys.readouterr().err
    assert "[-cannot-]" in warning
    assert "attnbook confirm" in warning
    assert "heat" not in warning


def test_a_book_with_no_record_builds_in_silence(book, capsys):
    shutil.rmtree(book / "confirmed")
    warn_of_drift(book)
    assert capsys.readouterr() == ("", "")
