"""No result is typed: a decimal comes from {eval}, or is marked as a constant."""

import re
from collections.abc import Iterator
from pathlib import Path

from attnbook.publishing._errors import Fault, locate
from attnbook.publishing._outline import Piece
from attnbook.publishing._syntax._const import CONST_IN_MATH

# \d matches full-width digits too. A bare ".5" counts, but not the end of a sentence or of "Fig.5".
_DECIMAL = re.compile(r"\d+(?:[.．]\d+)+|(?<![A-Za-z.:)\]}])\.\d+")
_TEX_LENGTH = re.compile(r"[\d.]+(?:em|ex|mu|pt)\b")
_BARE_LITERAL = re.compile(r"""\s*f?['"]?\{?[-+]?[\d.]+%?(?::[^}]*)?\}?['"]?\s*""")


def typed_decimals(page: Path, pieces: list[Piece]) -> Iterator[Fault]:
    """Find them in prose, captions, alt text, tables and formulas."""
    for piece in pieces:
        if piece.kind == "formula":
            text = _TEX_LENGTH.sub(" ", CONST_IN_MATH.sub(" ", piece.text)).replace("{.}", ".")
        elif piece.kind == "prose" or (piece.kind == "eval" and _BARE_LITERAL.fullmatch(piece.text)):
            text = piece.text
        else:
            continue
        for number in _DECIMAL.findall(text):
            mark = rf"\const{{{number}}}" if piece.kind == "formula" else f"{{const}}`{number}`"
            message = f"typed decimal {number}: compute it with {{eval}}, or mark a constant as {mark}"
            yield Fault(page, locate(page, piece.line, number), message)
