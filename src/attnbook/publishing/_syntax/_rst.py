"""Find the prose in reStructuredText. Docutils could parse it only with all of Sphinx's directives."""

import re

_NOT_PROSE = re.compile(
    r"""
      ^(?P<indent>[ ]*)(?:\.\.[ ](?:code|code-block|doctest)::.*|(?!\.\.|[ ])(?P<lead>.*)::)\n  # code
        (?:(?P=indent)[ ].*\n|[ ]*\n)*
    | ^[ ]*\.\.[ ](?:_|(?:auto\w+|figure|image|include|literalinclude)::).*  # a name or an address
    | ^[ ]+:(?!alt:|caption:)[\w-]+:[ ].*  # a directive's setting
    | ``.+?`` | :(?:code|const|eval|file|literal):`.+?` | <[^<>\n]*>(?=`)
    """,
    re.MULTILINE | re.VERBOSE,
)


def rst_prose(text: str) -> str:
    """Every line keeps its number."""
    return _NOT_PROSE.sub(_cut, text + "\n")


def _cut(found: re.Match[str]) -> str:
    return _NOT_PROSE.sub(_cut, found["lead"] or "") + "…" + "\n" * found[0].count("\n")
