from fontTools.ttLib import TTFont

from attnbook.publishing._syntax._math_font import missing_glyphs, write_font


def test_only_visible_characters_outside_japanese_can_be_missing():
    calligraphic_k = "\U0001d4a6\ufe00"
    assert missing_glyphs(set(f"x√重{calligraphic_k}ᚠ")) == "ᚠ"


def test_the_subset_grows_and_is_cut_again_only_for_a_new_character(tmp_path):
    file = tmp_path / "math.woff2"
    write_font(set("x重"), tmp_path)
    write_font(set("∑"), tmp_path)
    with TTFont(file) as font:
        present = set(map(chr, font.getBestCmap()))
    assert set("x𝑥∑") <= present
    assert "y" not in present
    written = file.stat().st_mtime_ns
    write_font(set("x重"), tmp_path)
    assert file.stat().st_mtime_ns == written
