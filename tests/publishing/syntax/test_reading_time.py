from attnbook.publishing._outline import Piece
from attnbook.publishing._syntax._reading_time import minutes


def test_words_characters_formulas_and_visible_code_each_add_time():
    pieces = [
        Piece("prose", "word " * 300, 1),
        Piece("prose", "重み" * 600, 1),
        Piece("formula", "x" * 200, 1),
        Piece("code", "x = 1\n" * 80, 1),
        Piece("hidden code", "x = 1\n" * 80, 1),
    ]
    assert minutes(pieces) == 2 + 3 + 1 + 4
