"""Make a heading's label its permalink, in place of an id made from its words."""

from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.transforms import SphinxTransform


class _LabelsAsIds(SphinxTransform):
    default_priority = 262  # once docutils has moved each label onto its section

    def apply(self, **kwargs: Any) -> None:
        document = self.document
        renamed = {}
        for section in document.findall(nodes.section):
            labels = [name for name in section["names"] if document.nametypes.get(name)]
            if labels and isinstance(section.next_node(), nodes.title):
                renamed.update(dict.fromkeys(section["ids"], labels[0]))
                section["ids"] = labels
                for name in section["names"]:
                    document.nameids[name] = name if name in labels else labels[0]
                document.ids.update(dict.fromkeys(labels, section))
        for target in document.findall(nodes.target):
            if target.get("refid") in renamed:
                target["refid"] = renamed[target["refid"]]


def setup(app: Sphinx) -> None:
    app.add_transform(_LabelsAsIds)
