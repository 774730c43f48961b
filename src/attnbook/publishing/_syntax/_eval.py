"""The {eval} role, resolved while the page is read, so that headings and collected text hold plain values."""

from types import SimpleNamespace

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxRole

from attnbook.publishing._report import report


class _Eval(SphinxRole):
    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        page = self.inliner.document.get("nb_renderer")
        if page is None:
            message = "{eval} needs a kernel: put `file_format: mystnb` in the page's front matter"
            report(self.env, message, self.lineno, self.text)
            return [], []
        value = page.renderer.nb_client.evaluate(self.text, self.lineno)
        node: nodes.Element
        if "text/latex" in value:
            node = nodes.math(text=value["text/latex"].strip("$").removeprefix(r"\displaystyle "))
        elif "text/markdown" in value:
            parsed, _ = self.inliner.parse(
                value["text/markdown"], self.lineno, SimpleNamespace(), nodes.inline()
            )
            node = nodes.inline("", "", *parsed)
        else:
            node = nodes.inline(text=value.get("text/plain", ""), expression=self.text)
        node["classes"].append("evaluated")
        self.set_source_info(node)
        return [node], []


def setup(app: Sphinx) -> None:
    app.add_role("eval", _Eval(), override=True)
