import pytest

from attnbook.publishing._notebooks._assertions import without_assertions


@pytest.mark.parametrize(
    ("cell", "kept"),
    [
        ("x = 1; assert x", "x = 1"),
        ("assert x; y = 2  # two", "y = 2  # two"),
        ("assert a; assert b; x = 1; assert c; assert d; y = 2; assert e", "x = 1; y = 2"),
        ("assert a; assert b;\nx = 1", "x = 1"),
        ('語 = "猫; assert"; assert 語; n = 100_000', '語 = "猫; assert"; n = 100_000'),
        ("x = 1; \\\n  assert x\ny = 2", "x = 1\ny = 2"),
        ("# Why.\nx = 1\nassert (\n    x\n), 'no'  # so\ny = 2", "# Why.\nx = 1\ny = 2"),
        ("np.testing.assert_allclose(a, b); asserted = 1", "asserted = 1"),
        ("with np.testing.assert_raises(ValueError):\n    f()", ""),
        ("with np.errstate(invalid='ignore'):\n    assert f()", ""),
        ("for x in y:\n    if x:\n        assert x\n    else:\n        assert y", ""),
        ("for x in y:\n    z = f(z)\n    assert z", "for x in y:\n    z = f(z)"),
        ("for x in y:\n    assert x\nelse:\n    z = 1", "for x in y:\n    pass\nelse:\n    z = 1"),
        ("if x: assert x; assert y\nelse: assert x; z = 1", "if x: pass\nelse: z = 1"),
        ("try:\n    f()\nexcept E:\n    assert x\n    assert y", "try:\n    f()\nexcept E:\n    pass"),
        ("match x:\n    case 1:\n        assert y", "match x:\n    case 1:\n        pass"),
        ("def f(x):\n    assert x\nassert f(1)", "def f(x):\n    assert x"),
        ("%precision 3\nassert x", "get_ipython().run_line_magic('precision', '3')"),
    ],
)
def test_only_the_assertions_go(cell, kept):
    assert without_assertions(cell) == kept
