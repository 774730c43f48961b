"""What has been public stays. `nox -s promise` runs this file, to record additions."""

import dataclasses
import dis
import inspect
import pkgutil
import sys
from importlib import import_module
from inspect import Parameter
from pathlib import Path

import pytest

import attnbook
from attnbook.exercises._exercise import all_exercises

RECORD = Path(__file__).with_name("public_api.txt")
REQUIRED = " is required)"
# Methods that a reader's program, or their notebook, calls without naming them.
PROTOCOLS = {"__bool__", "__call__", "__contains__", "__getitem__", "__iter__", "__len__"}
PROTOCOLS |= {"__enter__", "__exit__", "_repr_html_", "_repr_svg_"}


def public_modules(package=attnbook):
    yield package
    for found in pkgutil.iter_modules(getattr(package, "__path__", [])):
        if not found.name.startswith("_"):
            yield from public_modules(import_module(f"{package.__name__}.{found.name}"))


def fields(cls):
    return dataclasses.fields(cls) if dataclasses.is_dataclass(cls) else ()


def members(cls):
    """The names that an instance has from our own code, inherited or set by __init__ too."""
    ours = [vars(base) for base in cls.__mro__ if base.__module__.partition(".")[0] == "attnbook"]
    names = {name for space in ours for name in space} | {field.name for field in fields(cls)}
    for space in ours:
        if "__init__" in space:
            steps = dis.get_instructions(space["__init__"])
            names |= {step.argval for step in steps if step.opname == "STORE_ATTR"}
    return {name for name in names if not name.startswith("_") or name in PROTOCOLS}


def parameter_promises(name, function):
    factories = {field.name: field.default_factory for field in fields(function)}
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        word, kind, default = parameter.name, parameter.kind, parameter.default
        if kind is Parameter.VAR_POSITIONAL:
            yield f"{name}({place}: *)"
        elif kind is Parameter.VAR_KEYWORD:
            yield f"{name}(**)"
        elif not word.startswith("_"):
            if kind is not Parameter.KEYWORD_ONLY:
                yield f"{name}({place}: {word})"
            if kind is not Parameter.POSITIONAL_ONLY:
                yield f"{name}({word})"
            if callable(factories.get(word)):
                default = factories[word]()
            if default is Parameter.empty:
                yield f"{name}({word}{REQUIRED}"
            else:  # the repr of a function holds its address
                yield f"{name}({word} = {getattr(default, '__name__', repr(default))})"


def promises(name, thing):
    """A line for each fact about a name that a reader's program could rely on."""
    yield name
    if callable(thing):
        yield f"{name}()"
        yield from parameter_promises(name, thing)
    else:
        yield f"{name} is a value"
    if inspect.isclass(thing):
        if issubclass(thing, tuple):  # callers unpack it, so it cannot even grow
            yield f"{name} is a tuple of {len(thing._fields)}"
        for member in members(thing):
            yield from promises(f"{name}.{member}", getattr(thing, member, None))


def breaks(before, now):
    """What would stop a program written for ``before``: a promise withdrawn, or a new demand on callers."""
    withdrawn = {line for line in before - now if not line.endswith(REQUIRED)}
    demands = {line for line in now - before if line.endswith(REQUIRED)}
    return sorted(withdrawn | {line for line in demands if line.partition("(")[0] in before})


def current():
    lines = {f"exercise {exercise.name}" for exercise in all_exercises()}
    for module in public_modules():
        for name in getattr(module, "__all__", []):
            lines.update(promises(f"{module.__name__}.{name}", getattr(module, name)))
    return lines


def recorded():
    return set(RECORD.read_text(encoding="utf-8").splitlines())


def test_nothing_public_is_removed_or_changed():
    assert breaks(recorded(), current()) == []


def test_everything_public_is_recorded():
    assert sorted(current() - recorded()) == [], __doc__


def test_every_public_module_says_what_it_offers():
    plain_modules = [module for module in public_modules() if not hasattr(module, "__path__")]
    assert [module.__name__ for module in plain_modules if not hasattr(module, "__all__")] == []


SAMPLE = """
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

def attend(query, key, scale=1, *, mask=None, score=max): ...

@cache
def load(name="bert"): ...

def plot(x, *curves, **named): ...

class Weighted(NamedTuple):
    output: int; weights: int

@dataclass
class Study:
    seeds: int; errors: int; steps: int = 10
    marks: list = field(default_factory=list)

class _Base:
    def encode(self, text, limit=256): ...

class Model(_Base):
    def __init__(self, name):
        self.depth = 12
    def __len__(self): ...
    @property
    def width(self): ...
    @classmethod
    def tiny(cls, seed=0): ...

__all__ = ["attend", "load", "plot", "Weighted", "Study", "Model"]
"""


def breaks_after(old, new):
    def promised(source):
        module = {"__name__": "attnbook"}
        exec(source, module)
        return {line for name in module["__all__"] for line in promises(name, module[name])}

    assert SAMPLE.count(old) == 1
    return breaks(promised(SAMPLE), promised(SAMPLE.replace(old, new)))


@pytest.mark.parametrize(
    ("old", "new", "broken"),
    [
        ('"load", ', "", "load"),
        ("scale=1", "scale=2", "attend(scale = 1)"),
        ("scale=1", "scale=True", "attend(scale = 1)"),
        ("score=max", "score=min", "attend(score = max)"),
        ('"bert"', '"gpt2"', "load(name = 'bert')"),
        ("query, key", "key, query", "attend(0: query)"),
        ("mask=None", "masks=None", "attend(mask)"),
        ("mask=None", "mask", "attend(mask = None)"),
        ("scale=1, *,", "*, scale=1,", "attend(2: scale)"),
        ("query, key", "query, /, key", "attend(query)"),
        ("scale=1", "bias=0, scale=1", "attend(2: scale)"),
        ("score=max", "score=max, bias", "attend(bias is required)"),
        ("x, *curves", "x, y=0, *curves", "plot(1: *)"),
        (", **named", "", "plot(**)"),
        ("output: int; weights: int", "weights: int; output: int", "Weighted(0: output)"),
        ("weights: int", "weights: int; std: int = 0", "Weighted is a tuple of 2"),
        ("class Weighted(NamedTuple)", "@dataclass\nclass Weighted", "Weighted is a tuple of 2"),
        ("seeds: int; errors: int", "errors: int; seeds: int", "Study(0: seeds)"),
        ("steps: int = 10", "steps: int = 20", "Study(steps = 10)"),
        ("default_factory=list", "default_factory=dict", "Study(marks = [])"),
        ("@dataclass", "@dataclass(kw_only=True)", "Study(0: seeds)"),
        ("factory=list)", "factory=list); loss: int = field(kw_only=True)", "Study(loss is required)"),
        ("(self, name)", "(self, name, size)", "Model(size is required)"),
        ("self.depth", "self.layers", "Model.depth"),
        ("limit=256", "limit=128", "Model.encode(limit = 256)"),
        ("Model(_Base)", "Model", "Model.encode"),
        ("seed=0", "seed", "Model.tiny(seed = 0)"),
        ("    @classmethod\n", "", "Model.tiny(0: seed)"),
        ("    @property\n", "", "Model.width is a value"),
        ("def encode", "@property\n    def encode", "Model.encode()"),
        ("__len__", "_length", "Model.__len__"),
    ],
)
def test_a_change_that_would_break_a_readers_program_is_caught(old, new, broken):
    assert broken in breaks_after(old, new)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("scale=1", "scale=1, bias=0"),
        ("mask=None", "causal=False, mask=None"),
        ("*, mask=None,", "mask=None, *,"),
        ("key, scale", "key=None, scale"),
        ("*curves", "*lines"),
        ("factory=list)", "factory=list); loss: int = 0"),
        ("__all__ = [", 'def fit(x, y): ...\n__all__ = ["fit", '),
        ("    @property", "    def decode(self, ids): ...\n    @property"),
        ("self.depth = 12", "pass\n    @property\n    def depth(self): ..."),
    ],
)
def test_a_compatible_change_is_allowed(old, new):
    assert breaks_after(old, new) == []


if __name__ == "__main__":
    if broken := breaks(recorded(), current()):
        sys.exit("\n".join(["Nothing was recorded, because these would break readers' programs:", *broken]))
    RECORD.write_text("".join(f"{line}\n" for line in sorted(current())), encoding="utf-8")
