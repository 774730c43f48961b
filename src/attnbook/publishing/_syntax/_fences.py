"""Find fences that do not end where they seem to. Markdown accepts them, and swallows the text below."""

import re
import unicodedata
from collections.abc import Iterator

from markdown_it.token import Token

# Control characters, spaces other than ASCII's, and the marks that have no width.
_UNSEEN = (
    r"\x00-\x08\x0b-\x1f\x7f-\xa0\xad\u2000-\u200f\u2028-\u202f\u205f-\u206f\u3000\u3164\ufe00-\ufe0f\ufeff"
)
_GAP = rf"[ \t{_UNSEEN}]*"
# Markdown takes these characters for text, so with one of them a fence is no fence, and a line is not blank.
_FENCE_OR_BLANK = re.compile(rf"^[ \t>{_UNSEEN}]*(?:(?:(?:[:`~]{_GAP}){{3,}})|$)", re.MULTILINE)


def unseen_characters(text: str) -> Iterator[tuple[int, str]]:
    """Yield a message for each fence or blank line that holds one, after the count of lines above it."""
    for head in _FENCE_OR_BLANK.finditer(text):
        if unseen := re.search(f"[{_UNSEEN}]", head[0]):
            name = f"U+{ord(unseen[0]):04X} {unicodedata.name(unseen[0], '')}".strip()
            name += ", a full-width space" if unseen[0] == "\u3000" else ""
            spoilt = "a fence" if re.search("[:`~]", head[0]) else "a blank line"
            message = f"an invisible character ({name}) keeps this from being {spoilt}: delete it"
            yield text.count("\n", 0, head.start()), message


def as_it_looks(text: str) -> str:
    """The text without those characters, so that one fault is not followed by its echoes."""
    return _FENCE_OR_BLANK.sub(lambda head: re.sub(f"[{_UNSEEN}]", "", head[0]), text)


def left_open(fence: Token, line: int) -> str:
    """Say why the fence that opens at ``line`` is not closed, or return nothing if it is."""
    assert fence.map is not None
    inside = re.findall(r".*\n|.+", fence.content)
    for number, text in enumerate(inside, line + 1):
        if re.match(rf" {{0,3}}{fence.markup}", text):
            return (
                f"this {fence.markup} is not closed before `{text.strip()}` at line {number}: "
                "close it on a line of its own, or make it longer than the fences inside it"
            )
    closed = fence.map[1] - fence.map[0] == len(inside) + 2
    return "" if closed else f"this {fence.markup} is never closed"
