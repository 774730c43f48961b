"""What a translator answers for in a page, section by section.

Everything counts except the few things that are cut out here, so syntax that this file does not know is
still watched. Patterns do the cutting, because parsing the whole book would slow every build.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from attnbook.publishing._guards._drift._text import Line, joined, read

_CELL = re.compile(
    r"^[ \t]*(?P<fence>`{3,}|~{3,}|:{3,})(?:\{code-cell\}.*|python *)\n"
    r"(?P<options>[ \t]*---\n(?:.*\n)*?[ \t]*---\n|(?:[ \t]*:\w.*\n)*)"
    r"(?P<code>(?:.*\n)*?)[ \t]*(?P=fence)",
    re.MULTILINE,
)
_COMMENT_OR_STRING = re.compile(r"""("{3}|'{3})(?s:.*?)\1|(["'])(?:\\.|[^\\\n])*?\2|#.*|\n""")
_SETTING = re.compile(
    r"^[ \t]*(?::?(?:tags|file_format|kernelspec):.*|(?:mystnb|image|figure):|name: \S+) *$", re.MULTILINE
)
# These change when lines are rewrapped: a quotation's marks, a table's rule, and YAML's mark of folded text.
_LAYOUT = re.compile(r"^[ \t]*(?:>[> ]*|[-|: ]*--[-|: ]*$)|(?<=:) [>|]-? *$", re.MULTILINE)
_INCLUDE = re.compile(r"\s*[`~:]{3,}\{(include|literalinclude)\}\s+(.+?)\s*")
_FILE_OPTION = re.compile(r"""\s*:?(load|file):\s+["']?(.+?)["']?\s*""")
_LABELLED_HEADING = re.compile(r"^ *\((\S+)\)=\s*\n *#+ ", re.MULTILINE)


def page_sections(folder: Path, page: str) -> dict[str, list[Line]]:
    """Return the lines under each label of a page in one language's folder.

    The title's label is the page's name, so the text under it is called ``PAGE:opening``.
    """
    lines = list(_lines(folder / f"{page}.md", folder, folder / f"{page}.md", ()))
    text = joined(lines)
    labels = {text.count("\n", 0, found.start()): found[1] for found in _LABELLED_HEADING.finditer(text)}
    sections: dict[str, list[Line]] = {}
    label = page
    for index, line in enumerate(lines):
        label = labels.get(index, label)
        name = f"{page}:opening" if label == page else label
        if index not in labels and (line.text.strip() or name in sections):
            sections.setdefault(name, []).append(line)
    return sections


def _comments_and_strings(code: str) -> str:
    """The rest of the code is held equal by the parity guard. Every line keeps its number."""
    return " ".join(found[0] for found in _COMMENT_OR_STRING.finditer(code))


def _cell_words(cell: re.Match[str]) -> str:
    return f"\n{cell['options']}{_comments_and_strings(cell['code'])}"


def _lines(file: Path, folder: Path, page: Path, including: tuple[Path, ...]) -> Iterator[Line]:
    text = _LAYOUT.sub("", _SETTING.sub("", _CELL.sub(_cell_words, read(file))))
    for number, line in enumerate(text.split("\n"), 1):
        yield Line(file, number, line)
        if include := _INCLUDE.fullmatch(line) or _FILE_OPTION.fullmatch(line):
            how, name = include.groups()
            # Sphinx starts from the page, even in a file that is itself included.
            target = (folder / name[1:] if name.startswith("/") else page.parent / name).resolve()
            shared_code = how in ("literalinclude", "load") and not target.is_relative_to(folder.resolve())
            if shared_code or target in including or not target.is_file():
                continue
            if how == "load":
                kept = _comments_and_strings(read(target)).split("\n")
                yield from (Line(target, *numbered) for numbered in enumerate(kept, 1))
            else:
                yield from _lines(target, folder, page, (*including, target))
