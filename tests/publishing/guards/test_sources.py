import pytest

from attnbook.publishing._errors import BuildError
from attnbook.publishing._guards._sources import source_faults

TITLE = "(page)=\n# Title\n\n"  # three lines


def cell(code, metadata=""):
    return f"```{{code-cell}} ipython3\n{metadata}{code}\n```\n"


@pytest.fixture
def faults(tmp_path):
    def check(en, ja=None, languages=("en",), draft=()):
        for language, text in {"en": en, "ja": en if ja is None else ja}.items():
            (tmp_path / language).mkdir(exist_ok=True)
            if text:
                (tmp_path / language / "page.md").write_text(TITLE + text, encoding="utf-8")
        found = source_faults(tmp_path, languages, draft)
        return [(f"{fault.page.parent.name}:{fault.line}", fault.message) for fault in found]

    return check


@pytest.mark.parametrize(
    ("text", "line", "number"),
    [
        ("The error\nis 0.0436.", 5, "0.0436"),
        ("誤差は０．０４でした。", 4, "０．０４"),
        ("About .5 of them.", 4, ".5"),
        ("See §3.2.1.", 4, "3.2.1"),
        ("It is **0.5**.", 4, "0.5"),
        ("So $h = 0.35$.", 4, "0.35"),
        ("$$\na = 1 \\\\\nb = 2.5\n$$", 6, "2.5"),
        ("```{math}\nb = 2.5\n```", 5, "2.5"),
        ("| a |\n|---|\n| 1 |\n| 1.5 |", 7, "1.5"),
        ("![a peak of 0.7](x.svg)", 4, "0.7"),
        ("::::{note}\n:::{tip}\nfine\n\nbut 0.2\n:::\n::::", 8, "0.2"),
        (":::{exercise} Try 0.3\n:label: page-try\n\nGo.\n:::", 4, "0.3"),
        (":::{provenance}\nchosen\n: Noise 0.35.\n:::", 6, "0.35"),
        (cell("f()", "---\nmystnb:\n  figure:\n    caption: At 0.08.\n---\n"), 8, "0.08"),
        (cell("f()", "---\nmystnb:\n  image:\n    alt: >\n      Up\n      to 0.9.\n---\n"), 10, "0.9"),
        ("<p>Raw 0.6</p>", 4, "0.6"),
        ("{ref}`about 0.6 <page>`", 4, "0.6"),
        ('{eval}`f"{0.25:.2f}"`', 4, "0.25"),
    ],
)
def test_a_typed_decimal_is_named_with_its_line(faults, text, line, number):
    [(place, message)] = faults(text)
    assert place == f"en:{line}"
    assert f"typed decimal {number}:" in message


@pytest.mark.parametrize(
    "text",
    [
        "{const}`0.35` and {const}`§3.2.1` and $h = \\const{0.5}$",
        '{eval}`f"{fit(0.35):.3f}"`',
        "`h = 0.35` and\n\n```python\nh = 0.35\n```",
        cell("h = 0.35", "---\nmystnb:\n  image:\n    alt: At {const}`0.35`.\n---\n"),
        "[a paper](https://example.org/1706.03762) or <https://example.org/1706.03762>",
        "In 1964. 40 points, below 1e-12, Fig.5.",
        "$$\na \\\\[0.5em] b\n$$",
        "% a note on 0.5",
    ],
)
def test_constants_code_and_addresses_pass(faults, text):
    assert faults(text) == []


@pytest.mark.parametrize("text", ["Text.\n\n## Bare", "\n(ページ)=\n## Not ASCII", "\n\nUnderlined\n---"])
def test_a_heading_needs_an_ascii_label(faults, text):
    [(place, message)] = faults(text)
    assert place == "en:6"
    assert "heading with no label" in message


def test_a_label_is_used_once(faults):
    [(place, message)] = faults("(page)=\n## Again")
    assert place == "en:4"
    assert "taken" in message


def test_cell_metadata_must_be_yaml(faults):
    [(place, message)] = faults(cell("f()", "---\nmystnb:\n  figure:\n    caption: Left: this\n---\n"))
    assert place == "en:4"
    assert "not YAML" in message


A, B = "(page-a)=\n## A\n\n", "(page-b)=\n## B\n\n"


@pytest.mark.parametrize(
    ("en", "ja", "places", "subject"),
    [
        ("Text.", "", ["en:1"], "in pages"),
        ("", "本文。", ["ja:1"], "in pages"),
        (A, B, ["en:4", "ja:4"], "the label"),
        (A + B, B + A, ["ja:5"], "order of headings"),
        (cell("a = 1\nb = 2"), cell("a = 1\nb = 3"), ["ja:6"], "in code"),
        (cell("a = 1") + cell("b = 2"), cell("a = 1"), ["en:8"], "in code"),
        (cell("a = 1"), cell("a = 1", ":tags: [remove-cell]\n"), ["ja:6"], "in code"),
        ("$a$\nand $b$", "$a$", ["en:5"], "the formula `b`"),
        ("{eval}`a`", "{eval}`b`", ["en:4", "ja:4"], "the eval"),
        (A + "$x$\n\n" + B, A + B + "$x$", ["en:7", "ja:10"], "the formula `x`"),
    ],
)
def test_languages_must_agree_even_when_one_is_built(faults, en, ja, places, subject):
    found = faults(en, ja)
    assert [place for place, _ in found] == places
    assert all("languages differ" in message and subject in message for _, message in found)


def test_languages_may_differ_in_order_spacing_and_words(faults):
    en = "$a + b$, {eval}`x`, {eval}`y`\n\n$$\n\\text{weight} = c.\n$$"
    ja = "$$\n\\text{重み} = c\n$$\n\n{eval}`y` と {eval}`x` と $a+b$"
    assert faults(en, ja, languages=("en", "ja")) == []


def test_a_draft_needs_no_twin_yet(faults):
    assert faults("Text.", "", draft=["page"]) == []


def test_a_page_saved_on_windows_reads_like_any_other(faults, tmp_path):
    text = cell("a = 1\nb = 2")
    faults(text)
    (tmp_path / "ja/page.md").write_text(TITLE + text, encoding="utf-8-sig", newline="\r\n")
    assert source_faults(tmp_path, ["en", "ja"]) == []
    (tmp_path / "ja/page.md").write_text(TITLE + "本文", encoding="shift_jis")
    with pytest.raises(BuildError, match=r"page\.md is not UTF-8"):
        source_faults(tmp_path, ["en"])
