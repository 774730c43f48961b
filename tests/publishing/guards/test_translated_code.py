import pytest

from attnbook.publishing._guards._sources import source_faults


@pytest.fixture(params=["{code-cell}", "python"])
def faults(request, tmp_path):
    def check(en, ja):
        for language, code in {"en": en, "ja": ja}.items():
            (tmp_path / language).mkdir(exist_ok=True)
            (tmp_path / language / "page.md").write_text(f"```{request.param}\n{code}\n```", encoding="utf-8")
        return source_faults(tmp_path, ["en", "ja"])

    return check


@pytest.mark.parametrize(
    ("en", "ja"),
    [
        ("x = 1  # one\n# Two\n# lines.\ny = 2", "x = 1  # 一つ\n# 1 行\ny = 2"),
        ("%time f()  # slow", "%time f()  # 遅い"),
        ('def f():\n    """The mean."""\n    ...', 'def f():\n    """平均。"""\n    ...'),
        ('print("same:", a, "| other:", b)', 'print("同じ:", a, "| ほか:", b)'),
        ('print(f"{a:.2f} of {b!r}, 144 heads")', 'print(f"１４４ 個、{b!r} のうち {a:.2f}")'),
        ('print("one "\n      f"two {x}")', 'print(f"一つ、二つ {x}")'),
        ('print(*(f"gap {g}" for g in gaps), sep="\\n")', 'print(*(f"差 {g}" for g in gaps), sep="\\n")'),
        ('print("yes" if ok else "no" + end)', 'print("はい" if ok else "いいえ" + end)'),
        ('print("gap {:.1f}".format(g), "of %d" % n)', 'print("差 {:.1f}".format(g), "%d 個" % n)'),
        ('print(", ".join(f"gap {g}" for g in gaps))', 'print(", ".join(f"差 {g}" for g in gaps))'),
        ('assert ok, f"gap {g}"', 'assert ok, f"差 {g}"'),
        ('raise ValueError("empty")', 'raise ValueError("空です")'),
        ('ax.set_title("Fit"); ax.text(0, 1, "peak")', 'ax.set_title("推定"); ax.text(0, 1, "山")'),
        ('ax.plot(x, "o", label="data")', 'ax.plot(x, "o", label="データ")'),
    ],
)
def test_comments_and_labels_may_be_translated(faults, en, ja):
    assert faults(en, ja) == []


@pytest.mark.parametrize(
    ("en", "ja"),
    [
        ("x = 1  # one", "x = 2  # 一つ"),
        ("x = 1", "# x = 1"),
        ("f(x)", "f(x);"),
        ('x = "#a"', 'x = "#あ"'),
        ('words = ["cat"]', 'words = ["猫"]'),
        ('print(table["cat"])', 'print(table["猫"])'),
        ('print({"cat": 1})', 'print({"猫": 1})'),
        ('print(len("cat"))', 'print(len("猫"))'),
        ('print("a" if x == "cat" else "b")', 'print("a" if x == "猫" else "b")'),
        ('print("cat", file=text)', 'print("猫", file=text)'),
        ('print(check("softmax", f))', 'print(check("ソフトマックス", f))'),
        ('tally(label="cat")', 'tally(label="猫")'),
        ('ax.bar("cat", 1)', 'ax.bar("猫", 1)'),
        ('assert "cat" in x, "no"', 'assert "猫" in x, "ない"'),
        ('print("same")', 'print("different")'),
        ('print(f"{a} / {b}")', 'print(f"{b} / {a}")'),
        ('print(f"gap {g:.2f}")', 'print(f"差 {g:.3f}")'),
        ('print(f"gap {g}")', 'print(f"差 {2 * g}")'),
        ('print(f"gap {g}")', 'print("差 {g}")'),
        ('print(f"gap {g}")', 'print(f"差 0.25")'),
        ("print(f\"gap {g['cat']}\")", "print(f\"差 {g['猫']}\")"),
        ('print(f"{next(a)} and {sum(a)}")', 'print(f"{sum(a)} と {next(a)}")'),
        ('print("best of 144")', 'print("145 枚の最良")'),
        ('print("gap -1")', 'print("差 1")'),
        ('print("gap {:.1f}".format(g))', 'print("差 {:.2f}".format(g))'),
        ('print("gap %.1f" % g)', 'print("差 %.1e" % g)'),
        ('print("gap", a)', 'print("差の大きさ", b)'),
        ('print("gap")', "print(差)"),
        ("f(1  # open", "f(2  # open"),
    ],
)
def test_a_changed_computation_is_no_translation(faults, en, ja):
    [fault] = faults(en, ja)
    assert (fault.page.parent.name, fault.line) == ("ja", 2)
    assert "languages differ in code" in fault.message


def test_indentation_counts(faults):
    [fault] = faults("for x in y:\n    f()\n    g()", "for x in y:\n    f()\ng()")
    assert fault.line == 4


def test_each_language_is_given_its_own_line(faults):
    [fault] = faults('print("gap 1")', '# 説明\n\nprint("差 2")')
    assert fault.line == 4
    assert "page.md:2. A label may be put into Japanese, but keeps its numbers" in fault.message
