"""Read code so that a translation of it compares equal, and a change to what it computes does not.

Comments are left out. A label, which is a string that goes straight to the reader, is reduced to the numbers
and values in it. Every other token counts.
"""

import ast
import io
import re
import tokenize
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

# Calls that draw words, with the place of the argument that holds them.
_DRAWS = dict.fromkeys(("title", "suptitle", "xlabel", "ylabel", "supxlabel", "supylabel"), 0)
_DRAWS |= dict.fromkeys(("set_title", "set_xlabel", "set_ylabel", "set_label", "annotate", "legend"), 0)
_DRAWS |= {"set_xticklabels": 0, "set_yticklabels": 0, "text": 2}
# Any function may have a parameter called `label`. In these it is known to be drawn.
_PLOTS = {"plot", "semilogx", "semilogy", "loglog", "step", "scatter", "bar", "barh", "hist", "errorbar"}
_PLOTS |= {"fill_between", "axhline", "axvline", "colorbar", "set", *_DRAWS}
_DRAWN_KEYWORDS = {"label", "labels", "title", "xlabel", "ylabel"}

_PLACEHOLDER = re.compile(r"\{[^{}]*\}|%(?:\(\w+\))?[-+#\d.]*[a-z]")
_NUMBER = re.compile(r"(?:(?<![A-Za-z\d])-)?\d+(?:[.,]\d+)*(?:[eE][-+]?\d+)?%?")
_LAYOUT = {tokenize.NEWLINE: "end of line", tokenize.INDENT: "indent", tokenize.DEDENT: "end of block"}


class Word(NamedTuple):
    """A token, or a whole label. Only a label has ``facts``, which are what its translation must keep."""

    text: str
    line: int  # the first is 0
    facts: tuple[list[str], ...] | None = None


def agree(one: Word, other: Word) -> bool:
    """Two labels that differ are a translation only if one is Japanese."""
    if one.facts is None or one.text == other.text:
        return one.text == other.text
    japanese = any(unicodedata.east_asian_width(each) in ("W", "F") for each in one.text + other.text)
    return japanese and one.facts == other.facts


def lines(text: str) -> list[Word]:
    """For text that is not Python."""
    return [Word(line.rstrip(), number) for number, line in enumerate(text.rstrip().split("\n"))]


def words(code: str) -> list[Word]:
    """The tokens of Python code, with each label as one."""
    try:
        tokens = list(tokenize.generate_tokens(io.StringIO(code.rstrip() + "\n").readline))
    except (SyntaxError, tokenize.TokenError):
        return lines(code)
    labels, found, done = _labels(code), [], (0, 0)
    for token in tokens:
        if token.start < done or token.type in (tokenize.COMMENT, tokenize.NL, tokenize.ENDMARKER):
            continue
        row, column = token.start
        if token.type in _LAYOUT:
            found.append(Word(_LAYOUT[token.type], row - 1))
        elif label := labels.get(token.start):
            found.append(Word(ast.unparse(label), row - 1, _facts(label)))
            done = _place(code, label.end_lineno or row, label.end_col_offset or column)
        else:
            found.append(Word(token.string, row - 1))
    return found


def _place(code: str, row: int, offset: int) -> tuple[int, int]:
    """The parser counts bytes, and the tokenizer characters."""
    return row, len(code.split("\n")[row - 1].encode()[:offset].decode())


def _labels(code: str) -> dict[tuple[int, int], ast.expr]:
    try:
        tree = ast.parse(code)
    except SyntaxError:  # IPython's own syntax, or a stub with a gap in it
        return {}
    labels = [label for node in ast.walk(tree) for shown in _shown(node) for label in _strings(shown)]
    return {_place(code, label.lineno, label.col_offset): label for label in labels}


def _shown(node: ast.AST) -> list[ast.expr]:
    """The expressions whose value this node gives to the reader, and to nothing else."""
    match node:
        case ast.Expr(ast.Constant() | ast.JoinedStr() as words) | ast.Assert(msg=ast.expr() as words):
            return [words]
        case ast.Raise(ast.Call(args=arguments)):
            return arguments[:1]
        case ast.Call(ast.Name("print"), arguments, keywords):
            return [] if any(keyword.arg in ("file", None) for keyword in keywords) else arguments
        case ast.Call(ast.Attribute(attr=name) | ast.Name(name), arguments, keywords) if name in _PLOTS:
            named = [keyword.value for keyword in keywords if keyword.arg in _DRAWN_KEYWORDS]
            return named + (arguments[_DRAWS[name] :][:1] if name in _DRAWS else [])
    return []


def _strings(node: ast.expr) -> Iterator[ast.expr]:
    """The strings that are part of a value as they stand. A key, an argument or a condition is not."""
    parts: list[ast.expr] = []
    match node:
        case ast.Constant(str()) | ast.JoinedStr():
            yield node
        case ast.List(parts) | ast.Tuple(parts) | ast.Call(ast.Attribute(ast.Constant(), "join"), parts):
            pass
        case ast.IfExp(body=one, orelse=other) | ast.BinOp(one, ast.Add(), other):
            parts = [one, other]
        case ast.Starred(one) | ast.GeneratorExp(one) | ast.ListComp(one):
            parts = [one]
        case ast.BinOp(one, ast.Mod()) | ast.Call(ast.Attribute(one, "format")):
            parts = [one]
    for part in parts:
        yield from _strings(part)


def _facts(label: ast.expr) -> tuple[list[str], ...]:
    """Numbers and fields may move with the word order, unless moving them could change a value."""
    parts = label.values if isinstance(label, ast.JoinedStr) else [label]
    text = " ".join(str(part.value) for part in parts if isinstance(part, ast.Constant))
    fields = [part for part in parts if isinstance(part, ast.FormattedValue)]
    acting = [f for f in fields if any(isinstance(node, ast.Call | ast.NamedExpr) for node in ast.walk(f))]
    numbers = _NUMBER.findall(unicodedata.normalize("NFKC", _PLACEHOLDER.sub(" ", text)).replace("−", "-"))
    in_order = [*map(ast.dump, acting), *_PLACEHOLDER.findall(text)]
    return sorted(numbers), sorted(map(ast.dump, fields)), in_order
