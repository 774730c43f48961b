"""The two languages of a page share their labels and code, and each section its formulas and values."""

import re
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path

from attnbook.publishing._errors import Fault, locate
from attnbook.publishing._outline import Piece

Page = tuple[Path, list[Piece]]


def differences(first: Page, second: Page) -> Iterator[Fault]:
    """Compare a page with its twin."""
    labels = [*_unmatched(first, second, {"label"}), *_unmatched(second, first, {"label"})]
    yield from labels
    yield from _first_difference(first, second, {"code", "hidden code"}, "code")
    if not labels:  # otherwise the sections cannot be paired
        yield from _first_difference(first, second, {"heading"}, "the order of headings")
        yield from _unmatched(first, second, {"formula", "eval"})
        yield from _unmatched(second, first, {"formula", "eval"})


def _essence(piece: Piece) -> str:
    r"""Spacing, closing punctuation and the words in \text{} belong to the language."""
    if piece.kind != "formula":
        return piece.text.strip()
    return re.sub(r"\s", "", re.sub(r"\\text\{[^{}]*\}", r"\\text{}", piece.text)).rstrip(".,")


def _by_section(pieces: list[Piece], kinds: set[str]) -> dict[tuple[str, str, str], Piece]:
    found: dict[tuple[str, str, str], Piece] = {}
    section = ""
    for piece in pieces:
        if piece.kind == "heading":
            section = piece.text
        elif piece.kind in kinds:
            found.setdefault(("" if piece.kind == "label" else section, piece.kind, _essence(piece)), piece)
    return found


def _unmatched(page: Page, twin: Page, kinds: set[str]) -> Iterator[Fault]:
    in_twin = _by_section(twin[1], kinds)
    for key, piece in _by_section(page[1], kinds).items():
        if key not in in_twin:
            place = f"section {key[0]} of {twin[0]}" if key[0] else twin[0]
            message = f"languages differ: the {piece.kind} `{' '.join(piece.text.split())}` is not in {place}"
            yield Fault(page[0], locate(page[0], piece.line, piece.text), message)


def _first_difference(first: Page, second: Page, kinds: set[str], subject: str) -> Iterator[Fault]:
    """After one insertion everything is out of step, so only the first difference is worth reading."""
    lines = [
        [
            (page, piece.line + offset, piece.kind, text.rstrip())
            for piece in pieces
            if piece.kind in kinds
            for offset, text in enumerate(piece.text.rstrip().split("\n"))
        ]
        for page, pieces in (first, second)
    ]
    for one, other in zip_longest(*lines):
        if one is None or other is None:
            page, line, _, text = one or other
            twin = second[0] if one else first[0]
            yield Fault(page, line, f"languages differ in {subject}: {twin} lacks `{text}`")
            return
        if one[2:] != other[2:]:
            message = f"{other[2]} `{other[3]}` here, {one[2]} `{one[3]}` at {one[0]}:{one[1]}"
            yield Fault(other[0], other[1], f"languages differ in {subject}: {message}")
            return
