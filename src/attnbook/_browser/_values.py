"""The values that steps hand to each other: kept as they were made, and known by a fingerprint."""

import pickle
import zlib
from collections.abc import Mapping
from copy import deepcopy
from hashlib import blake2b
from itertools import count
from types import CodeType, FunctionType, ModuleType, SimpleNamespace
from typing import Any, NamedTuple

import numpy as np

from attnbook._browser._names import globals_read

_unknown = count()


class Value(NamedTuple):
    thing: object
    fingerprint: str


class _Describer(pickle.Pickler):
    """Pickles contents alone, and also what pickle refuses. Nothing is ever loaded again."""

    def __init__(self, file: Any) -> None:
        super().__init__(file)
        self.fast = True  # no memo, with which equal values could differ by what they share
        self._seen: set[object] = set()

    def reducer_override(self, thing: Any) -> Any:
        parts = self._parts(thing)
        return NotImplemented if parts is None else (tuple, (parts,))

    def _parts(self, thing: Any) -> list[Any] | None:
        match thing:
            case np.ndarray() if not thing.dtype.hasobject:
                return [thing.dtype.str, thing.shape, zlib.crc32(np.ascontiguousarray(thing).data)]
            case ModuleType():
                return [thing.__name__]
            case CodeType():
                return [thing.co_code, thing.co_consts, thing.co_names]
            case FunctionType() | type() if thing in self._seen:
                return [thing.__qualname__]
            case FunctionType():
                self._seen.add(thing)
                names = globals_read(thing.__code__) if thing.__module__ == "__main__" else ()
                enclosed = [cell.cell_contents for cell in thing.__closure__ or ()]
                used = [thing.__globals__.get(name) for name in names]
                return [thing.__code__, thing.__defaults__, thing.__kwdefaults__, enclosed, used]
            case type() if thing.__module__ == "__main__":
                return [id(thing)]
        return None


def fingerprint(thing: object) -> str:
    """Equal for equal contents. What cannot be looked into equals nothing else.

    >>> fingerprint({"x": np.eye(2)}) == fingerprint({"x": np.eye(2).T}) != fingerprint({"x": np.eye(3)})
    True
    """
    digest = blake2b(digest_size=16)
    try:
        _Describer(SimpleNamespace(write=digest.update)).dump(thing)
    except Exception:  # an open file, a running generator, a list that holds itself
        return f"unknown {next(_unknown)}"
    return digest.hexdigest()


def copies(values: Mapping[str, Value]) -> dict[str, object]:
    """A step may change what it is given, so it gets copies: running it twice then does the same twice."""
    memo: dict[int, Any] = {}  # two names for one object stay so
    return {name: _copy(value.thing, memo) for name, value in values.items()}


def _copy(thing: object, memo: dict[int, Any]) -> object:
    try:
        return deepcopy(thing, memo)
    except TypeError:  # a module, say, which is shared
        return thing
