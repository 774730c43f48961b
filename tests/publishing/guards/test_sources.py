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
    ("text", "named"),
    [
        ("It is right 97% of the time.", "percentage 97%"),
        ("正解率は９７％です。", "percentage ９７％"),
        ("It is 97.5 %.", "percentage 97.5 %"),
        ("About 97 percent.", "percentage 97 percent"),
        ("About 97\nper cent.", "percentage 97 per cent"),
        ("約 97 パーセントです。", "percentage 97 パーセント"),
        ("約 9 割です。", "percentage 9 割"),
        ("It is **97**%.", "percentage 97%"),
        ("It is $97$%.", "percentage 97%"),
        (r"It is $p = 97\,\%$.", "percentage 97 %"),
        ("It is 97&#37;.", "percentage 97%"),
        ("![right 97% of the time](x.svg)", "percentage 97%"),
        ('{eval}`"97%"`', "percentage 97%"),
        ('{eval}`f"97% of {n}"`', "percentage 97%"),
        ("So 143 of 144 heads agree.", "count 143 of 144"),
        ("So **143** of\nthe 144 heads agree.", "count 143 of the 144"),
        ("So 3 heads out of 1,000 agree.", "count 3 heads out of 1,000"),
        ("So 143 heads of 144 pass.", "count 143 heads of 144"),
        ("It is 3 × 10{sup}`-4`.", "power of ten 3 × 10^-4"),
        ("At https://example.org/1.5 it is 97%.", "percentage 97%"),
        ("So $143$ of $144$.", "count 143 of 144"),
        ("So 143 of {eval}`n`.", "count 143 of {eval}"),
        ("144 個中 143 個です。", "count 144 個中 143"),
        ("１４４個のヘッドのうち、１４３個です。", "count １４４個のヘッドのうち、１４３"),
        ("So 143/144 agree.", "fraction 143/144"),
        ("On 9/10 seeds.", "fraction 9/10"),
        (r"So $\frac{143}{144}$.", r"fraction \frac{143}{144}"),
        ("144 分の 143 です。", "fraction 144 分の 143"),
        ("The error is 3e-4.", "power of ten 3e-4"),
        ("誤差は3e−4です。", "power of ten 3e−4"),
        ("After 1E5 steps.", "power of ten 1E5"),
        ("It is 2.5e-3.", "power of ten 2.5e-3"),
        ("It is 3×10⁻⁴.", "power of ten 3×10⁻⁴"),
        ("It is 3 x 10^-4.", "power of ten 3 x 10^-4"),
        ("It is 3×10<sup>-4</sup>.", "power of ten 3×10^ -4"),
        (r"It is $3 \times 10^{-4}$.", "power of ten 3 × 10^{-4}"),
        (r"It is $3\cdot10^4$.", "power of ten 3×10^4"),
        (r"It is $3\mathrm{e}{-}4$.", "power of ten 3e-4"),
        ("It is $10^{-4}$.", "power of ten 10^{-4}"),
        (":::{note} Left: 97%\nText.\n:::", "percentage 97%"),
    ],
)
def test_other_forms_of_result_are_named_once(faults, text, named):
    [(place, message)] = faults(text)
    assert place == "en:4"
    assert message.startswith(f"typed {named}:")


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("Of 97 heads,\nall but 3, or\n97%, agree.", 6),
        ("$$\na = 3 \\\\\nb = 3 \\times 10^{-4}\n$$", 6),
        (cell("f()", "---\nmystnb:\n  figure:\n    caption: >\n      Here\n      143 of 144.\n---\n"), 10),
        ("```{csv-table}\n:header: a, 97%\n\n1,2\n```", 5),
        ("```{csv-table}\n\n1,2\n3,143 of 144\n```", 7),
        ("```{eval-rst}\nCode::\n\n   h = 0.5\n\n.. note::\n\n   It is 97%.\n```", 11),
        ("```{eval-rst}\nIt is 97%::\n\n   h = 0.5\n```", 5),
        (":::{figure} x.svg\n:alt: Left: 97%\n:::", 5),
    ],
)
def test_a_result_is_found_on_its_own_line(faults, text, line):
    assert [place for place, _ in faults(text)] == [f"en:{line}"]


@pytest.mark.parametrize(
    "text",
    [
        "12 layers of 12 heads, each of 64 features, and one of 100 positions.",
        "Chapter 3 of 17, layer 6 of 12, and Table 3 of the 2017 paper.",
        "The 10th percentile, the 90 percentile, on 2017/06/12, in commit 3e4f and a1e5.",
        r"$1/2$, $3/4$, $1/256$, $121/16$, $0/0$, $x^2/16$, $\frac{3}{4}$, $2e^{-r}$, $10^{-d}$, $10^3$, 10³",
        "10 分の 9、256 分の 1、12 層のうち 3 番目、12 層中 3 層目、6 割る 2、3 個の中央 2 個、4 割り算",
        '{eval}`n` of 144, {eval}`n`%, {eval}`f"{p:.0%}"`, {eval}`f"{1 / 3:.1e}"`, 144 個中 {eval}`n` 個',
        r"{const}`97%`, {const}`18` of {const}`24`, {const}`3e-4`, $\const{3 \times 10^{-4}}$",
        "| 1 | 2 |\n|---|---|\n| 3 | % |\n\nIn 1964.\n\n40 points. `97%` and 3 `a`/`b` 12.",
        "これで終わりです．5 個あります．",
        "{const}`0.35` and {const}`§3.2.1` and $h = \\const{0.5}$",
        '{eval}`f"{fit(0.35):.3f}"`',
        "`h = 0.35` and\n\n```python\nh = 0.35\n```",
        cell("h = 0.35", "---\nmystnb:\n  image:\n    alt: At {const}`0.35`.\n---\n"),
        "[a paper](https://example.org/1706.03762) or <https://example.org/1706.03762>",
        "See https://arxiv.org/abs/1706.03762, arXiv:1706.03762 or 論文https://example.org/a%20b/1.5です。",
        "4 heads of 16 features, 2 layers of 8 attention heads, and 3 groups of 4 each.",
        "```{eval-rst}\n``0.5``, :const:`0.5`, `a <b-1.5>`_\n\n.. image:: 1.5.svg\n   :width: 50%\n```",
        "In 1964. 40 points, Fig.5.",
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


@pytest.mark.parametrize(
    ("metadata", "cause"),
    [
        *((f"tags: {tags}", "list of different words") for tags in ("a", "", "[a, a]", "3", "[a: true]")),
        ("mystnb: hello", "must have the form"),
        ("mystnb: {image: Two bars}", "must have the form"),
        ("date: 2026-01-01", "holds a date"),
        ("collapsed: 3", "not of type 'boolean'"),
        ("load:", "must name a file"),
        ("1: a", "not text"),
    ],
)
def test_a_mistake_in_cell_metadata_is_one_fault_at_its_line(faults, metadata, cause):
    [(place, message)] = faults(cell("f()", f":fine: 1\n:{metadata}\n"), cell("f()"))
    assert place == "en:6"
    assert cause in message


def test_tags_may_be_in_any_order(faults):
    assert faults(cell("f()", ":tags: [a, b]\n"), cell("f()", "---\ntags: [b, a]\n---\n")) == []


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
        (cell("a = 1"), cell("a = 1", ":tags: [skip-execution]\n"), ["ja:4"], "tags: [skip-execution]"),
        (cell("a = 1", ":tags: [remove-output]\n"), cell("a = 1"), ["ja:4"], "tags: [remove-output]"),
        ("$a$\nand $b$", "$a$", ["en:5"], "the formula `b`"),
        ("{const}`0.35`", "{const}`0.53`", ["en:4", "ja:4"], "the const"),
        ("{const}`5%`", "{const}`5`", ["en:4", "ja:4"], "the const"),
        ("{const}`0.35`", "本文。", ["en:4"], "the const `0.35`"),
        ("{const}`1` {const}`1` {const}`2`", "{const}`1` {const}`2`\n{const}`2`", ["ja:5"], "more often"),
        ("![{const}`0.1`](x.svg)", "![{const}`0.2`](x.svg)", ["en:4", "ja:4"], "the const"),
        (r"$\const{0.5}$", r"$\const{0.6}$", ["en:4", "ja:4"], "the formula"),
        (r"$\const{\text{0.5}}$", r"$\const{\text{0.6}}$", ["en:4", "ja:4"], "the formula"),
        ("```python\na = 1\nb = 2\n```", "```python\na = 1\nb = 3\n```", ["ja:6"], "in code"),
        ("```{code-block} py\na = 1\n```", "```{code-block} py\na = 2\n```", ["ja:5"], "in code"),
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


def test_a_constant_may_be_repeated_or_in_full_width(faults):
    assert faults("{const}`-5%` and {const}`1`", "{const}`1`、{const}`−５％`、{const}`1`") == []


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (":::{note}\nText.\n:::\u3000\n\nSwallowed.", 6, "U+3000 IDEOGRAPHIC SPACE, a full-width space"),
        (":::{note}\nText.\n:::\u3000\n\nSwallowed.\n\n:::{tip}\nMore.\n:::", 6, "U+3000"),
        ("```{code-cell}\na = 0.5\n```\u3000\n\nSwallowed.", 6, "U+3000"),
        ("```text\na\n``` \xa0\n\nSwallowed.", 6, "U+00A0 NO-BREAK SPACE"),
        ("~~~\na\n\u200b~~~\n\nSwallowed.", 6, "U+200B"),
        ("\u3000```python\na = 0.5\n```", 4, "U+3000"),
        ("> :::{note}\n> Text.\n> :::\ufeff", 6, "U+FEFF"),
        ("One.\n\u3000\nTwo.", 5, "a blank line"),
        (":::{note}\nText.\n\nSwallowed.\n", 4, "never closed"),
        (":::{note}\nText.\n：：：\n\nSwallowed.", 4, "never closed"),
        ("Text.\n\n```", 6, "never closed"),
        ("````{note}\nText.\n```\n\nSwallowed.", 4, "never closed"),
        ("::::{note}\n:::{tip}\nText.\n::::", 5, "never closed"),
        (":::{note}\nText.\n:::。\n\nSwallowed.", 4, "before `:::。` at line 6"),
        ("```python\na = 1\n\nSwallowed.\n\n" + cell("b = 2"), 4, "at line 9"),
    ],
)
def test_a_fence_that_swallows_text_is_one_fault_even_in_the_language_not_built(faults, text, line, cause):
    [(place, message)] = faults("Text.", text)
    assert place == f"ja:{line}"
    assert cause in message


@pytest.mark.parametrize(
    "text",
    [
        ":::{note} 題\u3000名\n本\u3000文\u3000\n:::  \t",
        "````md\n```python\nunclosed, as an example\n````",
        "- item\n\n  ```text\n  a\n\n  ```\n\n> :::{note}\n> :::",
        "```\n```",
    ],
)
def test_closed_fences_pass(faults, text):
    assert faults(text) == []


def test_a_draft_needs_no_twin_yet(faults):
    assert faults("Text.", "", draft=["page"]) == []


def test_a_page_saved_on_windows_reads_like_any_other(faults, tmp_path):
    text = cell("a = 1\nb = 2")
    faults(text)
    (tmp_path / "ja/page.md").write_text(TITLE + text, encoding="utf-8-sig", newline="\r\n")
    assert source_faults(tmp_path, ["en", "ja"]) == []
    (tmp_path / "ja/page.md").write_text(TITLE + "本文", encoding="shift_jis")
    with pytest.raises(BuildError, match=r"page\.md:4: the file is not UTF-8"):
        source_faults(tmp_path, ["en"])
