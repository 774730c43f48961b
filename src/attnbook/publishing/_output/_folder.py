"""Put finished files in the output folder, touching only those that an earlier build wrote."""

import filecmp
import json
import shutil
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from attnbook.publishing._errors import BuildError
from attnbook.publishing._fingerprint import files_under

_MANIFEST = ".attnbook.json"
_INCOMING = ".incoming-"


class Output:
    """A site's folder. Its manifest lists our files by part: a language's name, or "" for the root files.

    Hold the site's lock for as long as you use one.
    """

    def __init__(self, folder: Path, *, draft: bool) -> None:
        self._folder, self._draft = folder, draft
        self._parts: dict[str, list[str]] = {}
        self.holds_draft = False
        if folder.exists() and not folder.is_dir():
            raise BuildError(f"{folder} is a file; --out takes a folder")
        if (folder / _MANIFEST).exists():
            self.holds_draft, self._parts = _read_manifest(folder)
            if draft and not self.holds_draft:
                raise BuildError(
                    f"{folder} holds a full site, which a draft would cut down: use another --out"
                )

    def files(self, part: str) -> list[str]:
        """Return our files of one part, as paths within the site."""
        return self._parts.get(part, [])

    def refuse_to_overwrite(self, names: list[str]) -> None:
        """Stop if any of these paths is taken by something that is not ours."""
        ours = {name for part in self._parts.values() for name in part}
        for name in names:
            path = self._folder / name
            blocked = any(parent.is_file() for parent in path.parents)
            if name not in ours and (path.exists() or blocked):
                raise BuildError(
                    f"{path} is in the way, and is not from attnbook: move it, or use another --out"
                )

    def publish(self, built: dict[str, Path]) -> None:
        """Replace each part by the folder built for it."""
        self._replace({part: _by_name(part, folder) for part, folder in built.items()})

    def add(self, built: dict[str, Path]) -> None:
        """Put each folder's files into its part, and keep the part's other files."""
        present = {
            part: {name: self._folder / name for name in self.files(part) if (self._folder / name).is_file()}
            for part in built
        }
        self._replace({part: present[part] | _by_name(part, folder) for part, folder in built.items()})

    def _replace(self, parts: dict[str, dict[str, Path]]) -> None:
        files = {name: file for part in parts.values() for name, file in part.items()}
        self.refuse_to_overwrite(list(files))
        stale = {name for part in parts for name in self._parts.get(part, [])} - set(files)
        changed = [name for name, file in files.items() if not _same(file, self._folder / name)]
        changed.sort(key=lambda name: name.endswith(".html"))  # so that no page comes before what it links to
        self._folder.mkdir(parents=True, exist_ok=True)
        for abandoned in self._folder.glob(f"{_INCOMING}*/"):  # by a build that was killed
            shutil.rmtree(abandoned)
        # Copying can be slow or fail, so it is all done before the first rename touches the site.
        with TemporaryDirectory(dir=self._folder, prefix=_INCOMING) as incoming:
            for number, name in enumerate(changed):
                shutil.copyfile(files[name], Path(incoming, str(number)))
            # Until the end the manifest lists both old and new files, so the next build can finish the job.
            self._record({part: {*self._parts.get(part, []), *parts[part]} for part in parts}, incoming)
            for number, name in enumerate(changed):
                (self._folder / name).parent.mkdir(parents=True, exist_ok=True)
                Path(incoming, str(number)).replace(self._folder / name)
            for name in stale:
                (self._folder / name).unlink(missing_ok=True)
                with suppress(OSError):  # unless the folder is now empty
                    (self._folder / name).parent.rmdir()
            self._record(parts, incoming)

    def _record(self, parts: Mapping[str, Iterable[str]], incoming: str) -> None:
        self._parts |= {part: sorted(names) for part, names in parts.items()}
        text = json.dumps({"draft": self._draft, "files": self._parts}, indent=0, sort_keys=True)
        Path(incoming, _MANIFEST).write_text(text, encoding="utf-8")
        Path(incoming, _MANIFEST).replace(self._folder / _MANIFEST)


def _by_name(part: str, folder: Path) -> dict[str, Path]:
    return {Path(part, file.relative_to(folder)).as_posix(): file for file in files_under(folder)}


def _read_manifest(folder: Path) -> tuple[bool, dict[str, list[str]]]:
    """Return whether the site is a draft, and its files. These get deleted, so none may lie outside it."""
    with suppress(ValueError):
        match json.loads((folder / _MANIFEST).read_bytes()):
            case {"draft": bool(draft), "files": dict(parts)} if all(map(_lists_inner_paths, parts.values())):
                return draft, parts
    raise BuildError(
        f"{folder / _MANIFEST} is damaged, so there is no telling which files are from attnbook: "
        "delete the folder, or use another --out"
    )


def _lists_inner_paths(names: object) -> bool:
    return isinstance(names, list) and all(
        isinstance(name, str) and not Path(name).anchor and ".." not in Path(name).parts for name in names
    )


def _same(new: Path, old: Path) -> bool:
    return old.is_file() and filecmp.cmp(new, old, shallow=False)
