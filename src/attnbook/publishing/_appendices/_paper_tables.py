"""The {paper-table} directive: one of the paper's tables, drawn from ``attnbook.paper``."""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from attnbook import paper
from attnbook.language import gettext as _
from attnbook.publishing._appendices._nodes import Cell, joined, table

_BLANK = "–"
_LAYERS = {
    "self_attention": "Self-attention layer",
    "recurrent": "Recurrent layer",
    "convolutional": "Convolutional layer",
    "restricted": "Restricted self-attention layer",
}
_SYMBOLS = {"d_model": r"d_\text{model}", "d_ff": r"d_\text{ff}", "d_k": "d_k", "d_v": "d_v"}
_SETTINGS = {
    "layers": "layers: {}",
    "heads": "heads: {}",
    "dropout": "dropout: {}",
    "label_smoothing": "label smoothing: {}",
    "steps": "steps: {:,}",
    "positions": "positions are learned",
}


def _table1() -> nodes.table:
    rows: list[list[Cell]] = [
        [_(_LAYERS[kind]), *(nodes.math(text=tex) for tex in vars(cost).values())]
        for kind, cost in paper.table1.items()
    ]
    header = [_("Kind"), _("Work per layer"), _("Steps in sequence"), _("Longest path")]
    return table(header, rows)


def _flops(count: float | None) -> Cell:
    if count is None:
        return _BLANK
    mantissa, exponent = f"{count:.1e}".split("e+")
    return nodes.math(text=rf"{mantissa} \cdot 10^{{{exponent}}}")


def _table2() -> nodes.table:
    rows: list[list[Cell]] = []
    for key, model in paper.table2.items():
        # A Transformer has one cost, which the paper prints across both columns.
        costs = [model.flops_de] if key in paper.runs else [model.flops_de, model.flops_fr]
        rows.append(
            [model.name, str(model.bleu_de or _BLANK), str(model.bleu_fr or _BLANK), *map(_flops, costs)]
        )
    header = [_("System"), _("BLEU, German"), _("BLEU, French"), _("FLOPs, German"), _("FLOPs, French")]
    return table(header, rows)


def _setting(name: str, value: object) -> Cell:
    if name in _SYMBOLS:
        return nodes.math(text=f"{_SYMBOLS[name]} = {value}")
    return _(_SETTINGS[name]).format(value)


def _table3() -> nodes.table:
    rows: list[list[Cell]] = [
        [
            name,
            joined([_setting(*change) for change in row.changes.items()], _(", ")) or _BLANK,
            f"{row.bleu:.1f}",
            f"{row.perplexity:.2f}",
            f"{row.parameters_millions}M" if row.parameters_millions else _BLANK,
        ]
        for name, row in paper.table3.items()
    ]
    header = [_("Row"), _("Change from base"), "BLEU", "PPL", _("Size")]
    return table(header, rows)


def _versions() -> nodes.table:
    versions = paper.versions.values()
    rows = [
        [
            _("BLEU to French, abstract and Table 2"),
            *(str(version.bleu_fr_table) for version in versions),
        ],
        [_("The same score in §6.1"), *(str(version.bleu_fr_text) for version in versions)],
        [_("Length of the reference list"), *(str(version.references) for version in versions)],
    ]
    for locator, name in (
        ("6.3", _("Parsing: §6.3 and Table 4")),
        ("appendix", _("Appendix: Figures 3 to 5")),
    ):
        present = (version in paper.outline[locator].versions for version in paper.versions)
        rows.append([name, *(_("included" if has else "not included") for has in present)])
    return table([_("Item"), *(version.name for version in versions)], rows)


_TABLES = {"table1": _table1, "table2": _table2, "table3": _table3, "versions": _versions}


class _PaperTable(SphinxDirective):
    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        if self.arguments[0] not in _TABLES:
            raise self.error(f"the table must be one of {', '.join(_TABLES)}, got {self.arguments[0]!r}")
        shown = _TABLES[self.arguments[0]]()
        shown["classes"].append("dense")
        return [shown]


def setup(app: Sphinx) -> None:
    app.add_directive("paper-table", _PaperTable)
