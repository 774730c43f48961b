import pytest

BELIEF = r"""format = 1

[[misconception]]
id = "more-heads"
topic = "heads"
verdict = "contradicted"
locators = ["table3 (A)", "figure4"]
section = "chapter-part"
belief.en = 'More is <b>better</b> & "bigger" | **bold** x**2 -- `x`.'
belief.ja = '多いほどよい。'
paper.en = 'BLEU {table3.A4.bleu}: $\frac{a}{b} = \sqrt{{table3.base.d_k}}$ (§6.2) \{x\} \$5 [@tsai2019]'
paper.ja = '値は {table3.A4.bleu} です。[@tsai2019]'
quotes = [{ at = "table3 (A)", page = 9, words = "it's <i>{so}</i> -- $5" }]
seen = ["https://example.org/a--b?c=1&d=_e_"]
sources = ["https://example.org/source"]
"""
TERM = """format = 1

[[term]]
id = "bandwidth"
name = { en = "bandwidth", ja = "バンド幅" }
reading = "ばんどはば"
avoid = ["帯域幅"]
allowed_in = ["index"]
section = "chapter"
definition.en = 'The width $h$.'
definition.ja = '幅 $h$ です。'

[[term]]
id = "variance"
name = { en = "variance", ja = "分散" }
reading = "ぶんさん"
section = "chapter"
definition = { en = "Spread.", ja = "ばらつきです。" }

[[term]]
id = "weight"
name = { en = "weight", ja = "重み" }
reading = "おもみ"
section = "chapter"
definition = { en = "A share.", ja = "取り分です。" }

[[symbol]]
tex = 'h'
meaning = { en = "The bandwidth.", ja = "バンド幅です。" }
"""
WORK = "@misc{tsai2019,\n author = {A, B and C, D and E, F},\n title = {Kernels},\n year = {2019},\n}\n"


@pytest.fixture(scope="session")
def sample_data():
    """The files of a small docs/data."""
    return {"misconceptions.toml": BELIEF, "glossary.toml": TERM, "references.bib": WORK}
