"""No result is typed: a number in the form of one comes from {eval}, or is marked as a constant."""

import ast
import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

from attnbook.publishing._errors import Fault, locate
from attnbook.publishing._outline import Piece
from attnbook.publishing._syntax._const import CONST_IN_MATH

_COMPUTED, _OTHER = "\ue000", "\ue001"  # stand in a sentence for an {eval}, and for a constant or a formula
# Full-width forms read as ASCII, but for the full stop, which may end a sentence just before a number.
_NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F) if chr(wide) != "．"} | {ord("−"): ord("-")}

_WHOLE_NUMBER = r"(?<![A-Za-z\d.^_])\d+(?:,\d{3})*(?!\d|[.．,]\d)"
_NUMBER = r"(?<![\d.．])\d+(?:[.．,]\d+)*"
_PART, _TOTAL = rf"(?P<part>{_WHOLE_NUMBER})", rf"(?P<total>{_WHOLE_NUMBER}|{_COMPUTED})"
_POWER = r"(?:\^\s*[{(]?\s*[-+]?\d+[})]?|[⁻⁺]?[⁰¹²³⁴-⁹]+)"
_NUMBERED = "chapter|part|section|page|table|figure|step|row|column|layer|head|position|input|version"
_THINGS = r"[\s-]+(?:[a-z-]+\s+)?(?:[a-z]+[^\Ws]s|each)\b"  # "4 heads of 16 features" is a size
_ADDRESS = re.compile(r"\b(?:https?://|www\.|arxiv:|doi:)[!-~]+", re.ASCII | re.IGNORECASE)
# Where two forms overlap, the earlier one is reported.
_FORMS = [
    ("percentage", rf"{_NUMBER}[\s-]*(?:[%‰]|(?i:per\s?cent(?:age)?\b)|パーセント|割(?![らりるれろっ合当]))"),
    ("power of ten", rf"(?<![A-Za-z]){_NUMBER}[eE][-+]?\d+(?![A-Za-z\d])"),
    ("power of ten", rf"{_NUMBER}\s*[×x*·⋅]\s*10\s*{_POWER}"),
    ("power of ten", rf"(?<!\d)10\s*(?=\^\s*[{{(]?\s*-|⁻){_POWER}"),
    # A bare ".5" counts, but not the end of a sentence or of "Fig.5".
    ("decimal", r"\d+(?:[.．]\d+)+|(?<![A-Za-z.:)\]}\ue000\ue001])\.\d+"),
    (
        "count",
        rf"(?P<numbered>\b(?i:{_NUMBERED})\s+)?{_PART}\s+(?:(?:[a-z]+\s+)?out\s+)?of\s+"
        rf"(?:(?:the|all|its|our|their|these|those|every)\s+)?{_TOTAL}",
    ),
    ("count", rf"{_PART}\s+[a-z]+s\s+of\s+(?:the\s+)?{_TOTAL}(?!{_THINGS})"),
    ("count", rf"{_TOTAL}[^\d、。,()]{{0,12}}?(?:中|のうち)[、ので]?\s*{_PART}(?P<numbered>\s*\w?[番目])?"),
    ("fraction", rf"(?<!/){_PART}\s*/\s*{_TOTAL}(?!/)"),
    ("fraction", rf"\\[dt]?frac\s*\{{{_PART}\}}\s*\{{{_TOTAL}\}}"),
    ("fraction", rf"(?!10\D){_TOTAL}\s*分の\s*{_PART}"),  # 10 分の 9 is how "nine tenths" is written
]
_TEX_AS_TEXT = [
    (CONST_IN_MATH.pattern, _OTHER),
    (r"[\d.]+(?:em|ex|mu|pt)\b|\\[,;:! ]|~", " "),
    (r"\\(?:text|mathrm|mathbf)\s*\{([^{}]*)\}", r"\1"),
    (r"\{([-.,])\}|\\(%)", r"\1\2"),
    (r"\\times|\\cdot", "×"),
]


def typed_results(pieces: list[Piece]) -> Iterator[Fault]:
    """Find them in prose, captions, alt text, tables and formulas."""
    runs: list[list[Piece]] = []
    for piece in pieces:
        if piece.follows:
            runs[-1].append(piece)
        else:
            runs.append([piece])
    for run in runs:
        yield from _faults(run)


def _faults(run: list[Piece]) -> Iterator[Fault]:
    """A run is read as a whole, since "**143** of 144" is two pieces, and may be on two lines."""
    texts = [
        "\n" * (piece.line > before.line) + _as_read(piece)
        for before, piece in zip([run[0], *run], run, strict=False)
    ]
    sentence, ends = "".join(texts), list(accumulate(map(len, texts)))
    for form, start, end in _results(sentence.translate(_NARROW)):
        index = bisect_right(ends, start)
        piece, typed = run[index], sentence[start:end]
        shown = " ".join(typed.replace(_COMPUTED, "{eval}").split())
        constant = "N" if form == "count" else shown
        mark = rf"\const{{{constant}}}" if piece.kind == "formula" else f"{{const}}`{constant}`"
        message = f"typed {form} {shown}: compute it with {{eval}}, or mark a constant as {mark}"
        within = sentence[start : min(end, ends[index])]
        snippet = within if within in piece.text else re.findall(r"\d+", typed + " 0")[0]
        near = piece.line + _as_read(piece)[: start - ends[index]].count("\n")
        yield Fault(piece.file, locate(piece.file, near, snippet), message)


def _results(text: str) -> Iterator[tuple[str, int, int]]:
    taken: set[int] = set()
    for form, pattern in _FORMS if re.search(r"\d", text) else []:
        for found in re.finditer(pattern, text):
            if taken.isdisjoint(range(*found.span())) and _is_a_result(form, found.groupdict()):
                taken.update(range(*found.span()))
                yield form, *found.span()


def _is_a_result(form: str, groups: dict[str, str]) -> bool:
    """Not "chapter 3 of 17", nor the fractions of a formula: 3/4, 1/256, 121/16."""
    if "part" not in groups:
        return True
    part = int(groups["part"].replace(",", ""))
    total = None if groups["total"] == _COMPUTED else int(groups["total"].replace(",", ""))
    if groups.get("numbered") or (total is not None and part > total):
        return False
    return form == "count" or (part != 1 and (total is None or total >= 10))


def _as_read(piece: Piece) -> str:
    """What the reader sees of a piece, as far as it was typed."""
    if piece.kind == "prose":
        return _ADDRESS.sub(_OTHER, piece.text)
    if piece.kind == "formula":
        text = piece.text
        for tex, plain in _TEX_AS_TEXT:
            text = re.sub(tex, plain, text)
        return text
    if piece.kind == "eval":
        try:
            return _literal(ast.parse(piece.text.strip(), mode="eval").body)
        except SyntaxError:  # which is reported when the page runs
            return _COMPUTED
    return _OTHER


def _literal(node: ast.expr) -> str:
    match node:
        case ast.Constant(value):
            return str(value)
        case ast.FormattedValue(value) | ast.UnaryOp(operand=value):
            return _literal(value)
        case ast.JoinedStr(parts):
            return "".join(map(_literal, parts))
    return _COMPUTED
