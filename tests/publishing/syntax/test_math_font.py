from io import BytesIO

from fontTools.ttLib import TTFont

from attnbook.publishing._syntax._math_font import cut_font, missing_glyphs


def test_only_visible_characters_outside_japanese_can_be_missing():
    calligraphic_k = "\U0001d4a6\ufe00"
    assert missing_glyphs(set(f"x√重{calligraphic_k}ᚠ")) == "ᚠ"


def test_the_subset_has_the_characters_shown_and_their_italics():
    with TTFont(BytesIO(cut_font(set("x重∑")))) as font:
        present = set(map(chr, font.getBestCmap()))
    assert set("x𝑥∑") <= present
    assert "y" not in present
