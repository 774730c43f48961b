"""Record what a page's cells use, and tell later whether it is all as it was.

A kernel runs this file's text before the first cell, so that it sees the library being imported. That is why
only the standard library is imported here.
"""

import hashlib
import json
import os
import re
import site
import sys
import sysconfig
import threading
from collections.abc import Callable, Sequence
from functools import wraps
from importlib import import_module
from pathlib import Path
from typing import Any
from uuid import uuid4

Use = tuple[str, ...]  # a kind, and its arguments
Usage = list[tuple[Use, str]]  # each use, and the state that it met

# These search a file of every chapter. A page depends on their answer, not on all that they search.
_LOOKUPS = ("attnbook.language:_translation", "attnbook.exercises._exercise:_chapters_containing")
_BEYOND_SIGHT = {"os.exec", "os.fork", "os.posix_spawn", "os.system", "socket.connect", "subprocess.Popen"}


def state(use: Use) -> str:
    """Return what a use would meet now."""
    match use:
        case "path", name if not os.access(name, os.R_OK):
            return "absent"
        case "path", name if Path(name).is_file():
            with Path(name).open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()
        case "path", _:
            return "folder"
        case "listing", name:
            return repr(sorted(path.name for path in Path(name).glob("[!.]*") if path.name != "__pycache__"))
        case "lookup", name, *arguments:
            module, function = name.split(":")
            return repr(getattr(import_module(module), function)(*arguments))
    return uuid4().hex  # there is no telling, so it never counts as unchanged


def unchanged(usage: Usage, now: Callable[[Use], str] = state) -> bool:
    """Return whether every use would meet what it met before."""
    return all(now(use) == met for use, met in usage)


def read_log(log: Path) -> Usage:
    """Return what a ``Watcher`` wrote. A file that changed between two uses is there with both states."""
    lines = dict.fromkeys(log.read_text(encoding="ascii").splitlines())
    return [(tuple(use), met) for use, met in map(json.loads, lines)]


class Watcher(threading.local):
    """Logs the uses of this process, except of installed packages and of the kernel's scratch folder."""

    _paused = False

    def __init__(self, log: str, library: str) -> None:
        installed = [sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages()]
        installed += [entry for entry in sys.path if entry.endswith(".zip")]
        ignored = [*installed, Path(log).parent, "/dev", "/proc", "/sys"]
        self._log, self._library = log, f"{library}{os.sep}"
        self._ignored = tuple(f"{folder}{os.sep}" for folder in ignored)

    def start(self) -> None:
        sys.addaudithook(self._audit)
        sys.meta_path.insert(0, self)
        for name in ("access", "lstat", "stat"):  # asking whether a file exists raises no audit event
            setattr(os, name, self._probing(getattr(os, name)))
        if os.name == "nt":  # there, from Python 3.12, these answer without asking os.stat
            for name in ("exists", "isdir", "isfile", "lexists"):
                setattr(os.path, name, self._probing(getattr(os.path, name)))
        for name in _LOOKUPS:
            module, function = name.split(":")
            owner = import_module(module)
            setattr(owner, function, self._looking_up(name, getattr(owner, function)))

    def find_spec(self, name: str, folders: Sequence[str] | None, target: object = None) -> None:
        """Note where a module could be, since one that is missing now may be there next time."""
        stem = name.rpartition(".")[2]
        for folder in folders or sys.path:
            self._note_path("path", f"{folder or '.'}/{stem}.py")
            self._note_path("path", f"{folder or '.'}/{stem}/__init__.py")

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and not arguments[2] & (os.O_WRONLY | os.O_TRUNC):
            self._note_path("path", arguments[0])
        elif event in ("os.listdir", "os.scandir") and "importlib" not in sys._getframe(1).f_code.co_filename:
            self._note_path("listing", arguments[0] or ".")
        elif event in _BEYOND_SIGHT:
            self._note((event,))

    def _probing(self, ask: Callable[..., Any]) -> Callable[..., Any]:
        def probe(path: Any, *arguments: Any, **options: Any) -> Any:
            self._note_path("path", path)
            return ask(path, *arguments, **options)

        return probe

    def _looking_up(self, name: str, lookup: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(lookup)
        def look_up(*arguments: str) -> Any:
            self._note(("lookup", name, *arguments))  # this also fills the lookup's cache, unwatched
            return lookup(*arguments)

        return look_up

    def _note_path(self, kind: str, path: Any) -> None:
        if isinstance(path, str | bytes | os.PathLike):  # not a descriptor
            name = os.path.abspath(os.fsdecode(path))  # noqa: PTH100 (resolving would probe again)
            name = re.sub(r"__pycache__.(\w+)\..*", r"\1.py", name)  # bytecode stands for its source
            watched = name.startswith(self._library) or not f"{name}{os.sep}".startswith(self._ignored)
            if watched and not name.endswith("__pycache__"):
                self._note((kind, name))

    def _note(self, use: Use) -> None:
        if not self._paused:
            self._paused = True
            try:
                with Path(self._log).open("a", encoding="ascii") as log:
                    print(json.dumps([use, state(use)]), file=log)
            finally:
                self._paused = False
