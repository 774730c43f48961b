"""Text as words, so that where its lines break makes no difference."""

import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from attnbook.publishing._guards._reading import read_utf8

_HIRAGANA, _KATAKANA, _KANJI = "ぁ-ゖ", "ァ-ヺー", "々一-鿿"
_LETTER = rf"[^\W{_HIRAGANA}{_KATAKANA}{_KANJI}]"
# Japanese has no spaces, so a run of one script stands for a word, and a line may break inside it.
WORD = re.compile(
    "|".join(
        [
            rf"{_LETTER}+(?:['’.]{_LETTER}+)*",
            *(rf"[{script}](?:\s*[{script}])*" for script in (_HIRAGANA, _KATAKANA, _KANJI)),
            r"\S",
        ]
    )
)
_JAPANESE = f"[{_HIRAGANA}{_KATAKANA}{_KANJI}、。（）「」]"
_SPACE_IN_JAPANESE = re.compile(f"(?<={_JAPANESE}) (?={_JAPANESE})")
_SENTENCE_END = re.compile(r"(?<=[.?!])\s|(?<=。)|(?<=\|)\n|\n\s*\n")


class Line(NamedTuple):
    file: Path
    number: int
    text: str

    @property
    def place(self) -> str:
        return f"{self.file}:{self.number}"


def read(file: Path) -> str:
    return unicodedata.normalize("NFC", read_utf8(file))


def joined(lines: Iterable[Line]) -> str:
    return "\n".join(line.text for line in lines)


def unwrapped(text: str) -> str:
    return _SPACE_IN_JAPANESE.sub("", re.sub(r"\s+", " ", text))


def words(text: str) -> list[str]:
    return ["".join(word.split()) for word in WORD.findall(text)]


def sentences(text: str) -> list[str]:
    return [unwrapped(sentence.strip()) for sentence in _SENTENCE_END.split(text) if sentence.strip()]
