"""The two languages of a page share their labels, code and tags, and each section its formulas and values."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import permutations, zip_longest
from pathlib import Path

from attnbook.publishing._errors import Fault, locate
from attnbook.publishing._guards._code import Word, agree, lines, words
from attnbook.publishing._outline import Piece
from attnbook.publishing._syntax._const import CONST_IN_MATH

Page = tuple[Path, list[Piece]]


def differences(first: Page, second: Page) -> Iterator[Fault]:
    """Compare a page with the same page in the other language."""
    labels = [*_unmatched(first, second, {"label"}), *_unmatched(second, first, {"label"})]
    yield from labels
    yield from _in_order(first, second, {"code", "hidden code", "cell", "listing", "fold"}, "code")
    if not labels:  # otherwise the sections cannot be paired
        misplaced = list(_in_order(first, second, {"heading"}, "the order of headings"))
        yield from misplaced or _in_order(first, second, {"heading", "mark"}, "the marks for slides")
        for page, other in ((first, second), (second, first)):
            yield from _unmatched(page, other, {"formula", "eval", "const"})
        yield from _exchanged_constants(first, second)


def _essence(piece: Piece) -> str:
    r"""Spacing, the width of digits, closing punctuation and the words in \text{} belong to the language."""
    if piece.kind == "const":
        narrow = re.sub("[！-～]", lambda wide: unicodedata.normalize("NFKC", wide[0]), piece.text)
        return "".join(narrow.replace("−", "-").split())
    if piece.kind != "formula":
        return piece.text.strip()
    tex = "".join(piece.text.split()).rstrip(".,")
    return " ".join([re.sub(r"\\text\{[^{}]*\}", r"\\text{}", tex), *CONST_IN_MATH.findall(tex)])


def _by_section(pieces: list[Piece], kinds: set[str]) -> dict[tuple[str, str, str], list[Piece]]:
    found: dict[tuple[str, str, str], list[Piece]] = {}
    section = ""
    for piece in pieces:
        if piece.kind == "heading":
            section = piece.text
        elif piece.kind in kinds:
            key = "" if piece.kind == "label" else section, piece.kind, _essence(piece)
            found.setdefault(key, []).append(piece)
    return found


def _unmatched(page: Page, other: Page, kinds: set[str]) -> Iterator[Fault]:
    in_other = _by_section(other[1], kinds)
    for key, (piece, *_) in _by_section(page[1], kinds).items():
        if key not in in_other:
            place = f"section {key[0]} of {other[0]}" if key[0] else other[0]
            message = f"languages differ: the {piece.kind} `{' '.join(piece.text.split())}` is not in {place}"
            yield Fault(piece.file, locate(piece.file, piece.line, piece.text), message)


def _exchanged_constants(first: Page, second: Page) -> Iterator[Fault]:
    """One language may repeat a constant. If each repeats a different one, it has taken the other's place."""
    ours, theirs = (_by_section(pieces, {"const"}) for _, pieces in (first, second))
    surplus = {key: len(theirs[key]) - len(ours[key]) for key in ours if key in theirs}
    for more, fewer in permutations(surplus, 2):
        if more[0] == fewer[0] and surplus[more] > 0 > surplus[fewer]:
            piece = theirs[more][-1]
            message = (
                f"languages differ: section {more[0]} has the const `{more[2]}` more often here, "
                f"and `{fewer[2]}` more often in {first[0]}"
            )
            yield Fault(piece.file, locate(piece.file, piece.line, piece.text), message)


def _in_order(first: Page, second: Page, kinds: set[str], subject: str) -> Iterator[Fault]:
    """After one insertion everything is out of step, so only the first difference is worth reading."""
    ours, theirs = ([piece for piece in pieces if piece.kind in kinds] for _, pieces in (first, second))
    for one, other in zip_longest(ours, theirs):
        if one is None or other is None:
            file, line, text = _line(one or other, None)
            lacking = second[0] if one else first[0]
            yield Fault(file, line, f"languages differ in {subject}: {lacking} lacks `{text}`")
            return
        if (pair := _first_difference(one, other)) is not None:
            (file, line, text), (our_file, our_line, our_text) = _line(other, pair[1]), _line(one, pair[0])
            message = f"{other.kind} `{text}` here, {one.kind} `{our_text}` at {our_file}:{our_line}"
            yield Fault(file, line, f"languages differ in {subject}: {message}{_advice(*pair)}")
            return


def _first_difference(one: Piece, other: Piece) -> tuple[Word, Word] | None:
    if one.kind != other.kind:
        return Word("", 0), Word("", 0)
    if one.text == other.text:
        return None
    read = words if one.kind in ("code", "hidden code") else lines
    ours, theirs = ([*read(piece.text), Word("\n", piece.text.count("\n"))] for piece in (one, other))
    return next((pair for pair in zip(ours, theirs, strict=False) if not agree(*pair)), None)


def _line(piece: Piece, word: Word | None) -> tuple[Path, int, str]:
    texts = piece.text.rstrip().split("\n")
    offset = min(word.line, len(texts) - 1) if word else 0
    line = piece.line + offset
    # An excerpt of another file may leave lines out.
    line = line if piece.file.suffix == ".md" else locate(piece.file, line, texts[offset])
    return piece.file, line, texts[offset].strip()


def _advice(one: Word, other: Word) -> str:
    if one.facts and other.facts:
        return ". A label may be put into Japanese, but keeps its numbers, its {fields} and their formats"
    if not (one.text + other.text).isascii():
        return ". Only comments, docstrings and words that are printed or drawn directly may be translated"
    return ""
