"""Let ``**「重み」**は`` be emphasis.

CommonMark wants a space on the outer side of asterisks that touch punctuation, and Japanese has no spaces.
"""

from collections.abc import Callable

from markdown_it.rules_inline.state_inline import Scanned, StateInline

from attnbook.publishing._site._characters import is_japanese

_Scan = Callable[[StateInline, int, bool], Scanned]


def allowing_japanese(commonmark_scan: _Scan) -> _Scan:
    """Widen markdown-it's rule for which asterisks can open and close."""

    def scan(state: StateInline, start: int, can_split_word: bool) -> Scanned:
        scanned = commonmark_scan(state, start, can_split_word)
        end = start + scanned.length
        before = state.src[start - 1] if start > 0 else " "
        after = state.src[end] if end < state.posMax else " "
        if state.src[start] == "*" and (is_japanese(before) or is_japanese(after)):
            return scanned._replace(can_open=not after.isspace(), can_close=not before.isspace())
        return scanned

    return scan
