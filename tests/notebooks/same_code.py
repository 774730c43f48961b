"""Tell whether a notebook holds just the code that the build has already run without a fault."""

import ast
import re
import symtable

SETS_THE_LANGUAGE = re.compile(r"\Afrom attnbook.language import set_language\s+set_language.*")


def statements(sources):
    """Without comments or layout. A notebook sets the language in its opening cell instead."""
    trees = (ast.parse(SETS_THE_LANGUAGE.sub("", source)) for source in sources)
    return [ast.unparse(statement) for tree in trees for statement in tree.body]


def only_asserts(node):
    if isinstance(node, ast.For | ast.If):
        return all(map(only_asserts, node.body + node.orelse))
    return ast.unparse(node).startswith(("assert ", "np.testing.assert"))


def names_set(sources):
    symbols = symtable.symtable("\n".join(sources), "cells", "exec").get_symbols()
    return {symbol.get_name() for symbol in symbols if symbol.is_assigned() or symbol.is_imported()}


def names_used(sources):
    """A function's own variables and parameters do not count."""
    scopes, names = [symtable.symtable("\n".join(sources), "cells", "exec")], set()
    for scope in scopes:
        scopes += scope.get_children()
        names |= {
            each.get_name() for each in scope.get_symbols() if each.is_global() and each.is_referenced()
        }
    return names


def is_what_the_build_ran(cells, steps):
    """Stubs may be added, and solutions and assertions dropped, if they set no name that the rest needs."""
    stubs = [cell for cell in cells if "exercise" in cell.metadata.get("tags", [])]
    added = statements(cell.source for cell in stubs)
    kept = statements(cell.source for cell in cells if cell not in stubs)
    ran = [step for step in steps if step["kind"] not in ("answer", "eval")]
    built = [step for step in ran if not step["solution"]]
    solutions = statements(step["source"] for step in ran if step["solution"])
    unmatched, dropped = kept.copy(), []
    for statement in statements(step["source"] for step in built):
        if unmatched[:1] == [statement]:
            unmatched.pop(0)
        else:
            dropped.append(statement)
    return (
        not unmatched
        and all(only_asserts(ast.parse(statement).body[0]) for statement in dropped)
        and not (names_set(dropped + solutions) - names_set(kept)) & names_used(kept)
        and added == statements(step["source"] for step in steps if step["kind"] == "answer")
        and not names_set(added) & names_set(step["source"] for step in built)
    )
