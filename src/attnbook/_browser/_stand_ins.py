"""What the library expects and a browser lacks: matplotlib, and the recordings on disk."""

import sys
from collections.abc import Callable
from functools import wraps
from importlib import import_module
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import Any

from attnbook._browser._values import fingerprint
from attnbook.language import gettext as _


class _Hollow(ModuleType):
    """Has every name and does nothing, which is enough to import the figures' modules."""

    def __getattr__(self, name: str) -> "_Hollow":
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *arguments: object) -> "_Hollow":
        return self


class _HollowImporter:
    def find_spec(self, name: str, *where: object) -> ModuleSpec | None:
        hollow = name.partition(".")[0] in ("matplotlib", "cycler")
        return ModuleSpec(name, self, is_package=True) if hollow else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _Hollow(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        """There is nothing to run."""


def leave_figures_undrawn() -> None:
    """A figure's ``svg`` becomes the fingerprint of its arguments, which tells whether an edit changes it."""
    sys.meta_path.insert(0, _HollowImporter())
    module: Any = import_module("attnbook.figures._drawing")

    def drawing(draw: Callable[..., object]) -> Callable[..., object]:
        return wraps(draw)(lambda *given, **named: module.Drawing(None, fingerprint((given, named))))

    module.drawing = drawing


def fetch_recordings_with(fetch: Callable[[str], bytes | None]) -> None:
    """Make reading a recording fetch its arrays first."""
    module: Any = import_module("attnbook.pretrained._recordings")
    read = module.read

    def fetch_and_read(name: str) -> object:
        file = Path(module.FOLDER, f"{name}.npz")
        if not file.exists():
            if not (content := fetch(file.name)):
                raise ConnectionError(_("The recording could not be downloaded. Press Run to try again."))
            file.write_bytes(content)
        return read(name)

    module.read = fetch_and_read
