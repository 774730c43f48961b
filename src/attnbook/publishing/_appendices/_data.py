"""What the two tables of docs/data may hold. docs/manual/data-tables.md says the same for authors."""

import re
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import logging

from attnbook.publishing._appendices._addresses import Address
from attnbook.publishing._appendices._locators import Locator, Quote
from attnbook.publishing._appendices._prose import Prose, Tex
from attnbook.publishing._appendices._table import Bilingual, Id, Record, Table, Words, read_table
from attnbook.publishing._guards._reading import FileError

_logger = logging.getLogger(__name__)


class Misconception(Record):
    id: Id
    topic: Literal[
        "heads", "scores", "interpretation", "architecture", "positions", "cost", "results", "history"
    ]
    verdict: Literal["absent", "contradicted", "hedged", "simplified", "true"]
    locators: Annotated[list[Locator], Field(min_length=1)]
    section: Id | None = None
    belief: Prose
    paper: Prose
    later: Prose | None = None
    origin: Prose | None = None
    quotes: list[Quote] = Field(default_factory=list)
    seen: list[Address] = Field(default_factory=list)
    sources: list[Address] = Field(default_factory=list)

    @model_validator(mode="after")
    def _absent_is_not_false(self) -> Self:
        if self.verdict == "absent" and self.later is None:
            raise ValueError("field later is missing: say whether other work supports an absent belief")
        return self

    @model_validator(mode="after")
    def _quotes_are_located(self) -> Self:
        for quote in self.quotes:
            if quote.at not in self.locators:
                raise ValueError(f"field quotes: {quote.at!r} is not among the entry's locators")
        return self


class Variants(Record):
    en: list[Words] = Field(default_factory=list)
    ja: list[Words] = Field(default_factory=list)


def _check_reading(reading: str) -> str:
    if not re.fullmatch("[あ-ん][ぁ-ん]*", reading):
        raise ValueError(f"must be hiragana, with long vowels spelt out, got {reading!r}")
    return reading


class Term(Record):
    id: Id
    name: Bilingual[Words]
    reading: Annotated[str, AfterValidator(_check_reading)]
    variants: Variants = Variants()
    avoid: list[Words] = Field(default_factory=list)
    allowed_in: list[Id] = Field(default_factory=list)
    section: Id
    definition: Prose


class Symbol(Record):
    tex: Tex
    meaning: Prose


class Misconceptions(Table):
    misconception: list[Misconception] = Field(default_factory=list)


class Glossary(Table):
    term: list[Term] = Field(default_factory=list)
    symbol: list[Symbol] = Field(default_factory=list)


def misconceptions(env: BuildEnvironment) -> dict[str, Misconception]:
    """Return the beliefs by id, in the table's order."""
    table = read_table(Path(env.config.attnbook_data, "misconceptions.toml"), Misconceptions)
    return {entry.id: entry for entry in table.misconception}


def glossary(env: BuildEnvironment) -> Glossary:
    return read_table(Path(env.config.attnbook_data, "glossary.toml"), Glossary)


def _check_tables(app: Sphinx) -> None:
    """Stop before any page runs: with a table unread, every use of it would be one more error."""
    try:
        misconceptions(app.env)
        glossary(app.env)
    except FileError as error:
        _logger.error("%s", error)
        raise SystemExit(1) from None


def setup(app: Sphinx) -> None:
    app.add_config_value("attnbook_data", str(app.confdir / "data"), "env", str)
    app.connect("builder-inited", _check_tables)
