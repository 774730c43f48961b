"""Show what changed in a text, word by word, in the marks of ``git diff --word-diff``."""

from collections.abc import Iterator
from difflib import SequenceMatcher

from attnbook.publishing._guards._drift._text import WORD, Line, joined, unwrapped, words

_CONTEXT_WORDS = 6
_LONGEST_EXCERPT = 160


def changes(old: str, lines: list[Line]) -> Iterator[tuple[Line, str]]:
    """Yield each changed passage, with the line on which it now starts."""
    new = joined(lines)
    old_starts, new_starts = _word_starts(old), _word_starts(new)
    matcher = SequenceMatcher(None, words(old), words(new), autojunk=False)
    for passage in matcher.get_grouped_opcodes(_CONTEXT_WORDS):
        excerpt, changed_at = "", []
        for operation, old_from, old_to, new_from, new_to in passage:
            before = old[old_starts[old_from] : old_starts[old_to]]
            after = new[new_starts[new_from] : new_starts[new_to]]
            if operation == "equal":
                excerpt += after
                continue
            excerpt += _marked("[-", before, "-]") + _marked("{+", after, "+}")
            excerpt += " " if (after or before)[-1].isspace() else ""
            changed_at.append(new_starts[new_from])
        line = lines[new.count("\n", 0, min(changed_at[0], len(new.rstrip())))]
        yield line, unwrapped(excerpt).strip()


def _word_starts(text: str) -> list[int]:
    return [*(word.start() for word in WORD.finditer(text)), len(text)]


def _marked(opening: str, text: str, closing: str) -> str:
    text = unwrapped(text).strip()
    if len(text) > _LONGEST_EXCERPT:
        text = f"{text[: _LONGEST_EXCERPT // 2]} … {text[-_LONGEST_EXCERPT // 2 :]}"
    return text and f"{opening}{text}{closing}"
