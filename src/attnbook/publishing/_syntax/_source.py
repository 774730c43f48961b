"""The {source} directive: show a function or class straight from the library's file."""

import ast
import inspect
import pkgutil
import textwrap
from importlib import import_module
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from attnbook.publishing._report import report


def _listing(thing: Any) -> str:
    """The source, after an import of what it takes from its own file, so that it runs when it is pasted."""
    code = textwrap.dedent(inspect.getsource(thing)).rstrip()
    around = vars(import_module(thing.__module__))
    used = {node.id for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Name)} & around.keys()
    names = sorted(used - {"np", thing.__name__})  # every chapter imports NumPy
    return f"from {thing.__module__} import {', '.join(names)}\n\n{code}" if names else code


class _Source(SphinxDirective):
    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        name = self.arguments[0]
        try:
            code = _listing(pkgutil.resolve_name(name))
        except (ImportError, AttributeError, TypeError, ValueError, OSError) as error:
            report(self.env, f"no source for {name}: {error}", self.lineno, name)
            return []
        block = nodes.literal_block(code, code, language="python", classes=["library-source"])
        self.set_source_info(block)
        return [block]


def setup(app: Sphinx) -> None:
    app.add_directive("source", _Source)
