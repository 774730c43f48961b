import pytest

from attnbook.publishing._guards._sources import source_faults


def include(name, options="", directive="include"):
    return f"```{{{directive}}} {name}\n{options}```\n"


@pytest.fixture
def faults(tmp_path):
    """Both languages get the page. A file whose name starts with */ goes into both too."""

    def check(page, files):
        for name, text in {"*/page.md": "(page)=\n# Title\n\n" + page, **files}.items():
            for language in ("en", "ja"):
                file = tmp_path / name.replace("*", language)
                file.parent.mkdir(exist_ok=True, parents=True)
                file.write_bytes(text if isinstance(text, bytes) else text.encode())
        found = source_faults(tmp_path, ["en"])
        return {f"{f.page.relative_to(tmp_path).as_posix()}:{f.line}": f.message for f in found}

    return check


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("It is 97%.", "typed percentage"),
        ("## Bare", "heading with no label"),
        ("(page)=\n## Again", "is taken"),
        (":::{note}\nText.", "never closed"),
        (include("nowhere.md"), "there is no such file"),
        (include("../part.md"), "loop, page.md -> part.md -> part.md"),
        (include("page.md"), "loop, page.md -> part.md -> page.md"),
    ],
)
def test_a_fault_is_named_at_the_included_files_own_line(faults, text, cause):
    found = faults(include("../part.md"), {"part.md": "\ufeffFine.\r\n\r\n" + text})
    assert list(found) == ["part.md:3"]
    assert cause in found["part.md:3"]


def test_a_change_to_the_included_file_alone_is_seen(faults):
    assert faults(include("_part.md"), {"*/_part.md": "(page-a)=\n## Fine"}) == {}
    assert list(faults(include("_part.md"), {"*/_part.md": "It is 0.5."})) == ["en/_part.md:1"]


def test_paths_start_at_the_page_or_the_languages_folder(faults):
    files = {"*/_a/one.md": include("_a/two.md"), "*/_a/two.md": include("/_b.md"), "*/_b.md": "0.5"}
    assert list(faults(include("_a/one.md"), files)) == ["en/_b.md:1"]


@pytest.mark.parametrize(
    "options", [":start-line: 2\n:end-line: -2\n", ":start-after: <!-- a -->\n:end-before: <!-- b -->\n"]
)
def test_only_the_part_that_is_included_counts(faults, options):
    text = "0.1\n<!-- a -->\n\n0.2\n\n<!-- b -->\n0.3\n"
    assert list(faults(include("../part.md", options), {"part.md": text})) == ["part.md:4"]


def test_included_text_is_compared_between_the_languages(faults):
    found = faults(include("_part.md"), {"en/_part.md": "{const}`0.5`", "ja/_part.md": "\n{const}`0.6`"})
    assert list(found) == ["en/_part.md:1", "ja/_part.md:2"]


def test_a_file_with_labels_cannot_be_a_page_too(faults):
    assert "starts with _" in faults(include("part.md"), {"*/part.md": "(a)=\n## A"})["en/part.md:1"]


@pytest.mark.parametrize(
    "directive",
    [
        include("a.py", directive="literalinclude"),
        include("a.py", ":pyobject: f\n", "literalinclude"),
        include("a.py", ":lines: 1,4\n", "literalinclude"),
        include("a.py", ":code: python\n"),
        include("", ":load: a.py\n", "code-cell"),
    ],
)
def test_included_python_may_be_translated_but_not_changed(faults, directive):
    code = "x = 0.5\n\ndef f():  # {}\n    return {}\n"
    assert faults(directive, {"en/a.py": code.format("one", 1), "ja/a.py": code.format("一つ", 1)}) == {}
    assert list(faults(directive, {"ja/a.py": code.format("一つ", 2)})) == ["ja/a.py:4"]


def test_an_object_cannot_be_taken_from_broken_python(faults):
    found = faults(include("../a.py", ":pyobject: f\n", "literalinclude"), {"a.py": "def f(:\n 'a"})
    assert "not valid Python" in found["en/page.md:4"]


@pytest.mark.parametrize(
    ("directive", "text"),
    [
        (include("", ":file: _t\n", "csv-table"), '\ufeff"a\r\nb",{const}`0.5`\r\n3,143 of 144\r\n'),
        (include("Title", ":file: /_t\n:delim: ;\n", "csv-table"), "a;b\n1;2\n3;97%"),
        (include("html", ":file: _t\n", "raw"), '<p style="width: 50%">\n\n97%</p>'),
    ],
)
def test_a_result_is_found_in_the_file_of_a_table_or_of_html(faults, directive, text):
    [(place, message)] = faults(directive, {"*/_t": text}).items()
    assert place == "en/_t:3"
    assert message.startswith("typed")


def test_any_other_listing_is_the_same_in_both(faults):
    files = {"en/a.css": "a {}\n#b {}", "ja/a.css": "a {}\n#c {}"}
    assert list(faults(include("a.css", directive="literalinclude"), files)) == ["ja/a.css:2"]


@pytest.mark.parametrize("directive", ["include", "literalinclude"])
@pytest.mark.parametrize(
    ("options", "files", "cause"),
    [
        ("", {}, "there is no such file"),
        ("", {"part.txt": "本文".encode("shift_jis")}, "utf-8"),
        (":start-after: absent\n", {"part.txt": "Text."}, "absent"),
    ],
)
def test_a_file_that_cannot_be_read_is_named_at_the_directive(faults, directive, options, files, cause):
    found = faults(include("../part.txt", options, directive), files)
    assert list(found) == ["en/page.md:4"]
    assert "cannot include" in found["en/page.md:4"]
    assert cause in found["en/page.md:4"]
