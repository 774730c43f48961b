"""Put finished files in the output folder, touching only those that an earlier build wrote."""

import filecmp
import json
import shutil
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from attnbook.publishing._errors import BuildError
from attnbook.publishing._fingerprint import files_under

_MANIFEST = ".attnbook.json"


class Output:
    """A site's folder. Its manifest lists our files by part: a language's name, or "" for the root files."""

    def __init__(self, folder: Path, *, draft: bool) -> None:
        self._folder, self._draft = folder, draft
        self._parts: dict[str, list[str]] = {}
        if folder.exists() and not folder.is_dir():
            raise BuildError(f"{folder} is a file; --out takes a folder")
        if (folder / _MANIFEST).exists():
            manifest = json.loads((folder / _MANIFEST).read_text(encoding="utf-8"))
            self._parts = manifest["files"]
            if draft and not manifest["draft"]:
                raise BuildError(
                    f"{folder} holds a full site, which a draft would cut down: use another --out"
                )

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
        parts = {
            part: {Path(part, file.relative_to(folder)).as_posix(): file for file in files_under(folder)}
            for part, folder in built.items()
        }
        files = {name: file for part in parts.values() for name, file in part.items()}
        self.refuse_to_overwrite(list(files))
        stale = {name for part in parts for name in self._parts.get(part, [])} - set(files)
        changed = [name for name, file in files.items() if not _same(file, self._folder / name)]
        self._folder.mkdir(parents=True, exist_ok=True)
        # Copying can be slow or fail, so it is all done before the first rename touches the site.
        with TemporaryDirectory(dir=self._folder, prefix=".incoming-") as incoming:
            for number, name in enumerate(changed):
                shutil.copyfile(files[name], Path(incoming, str(number)))
            self._record({part: sorted({*self._parts.get(part, []), *parts[part]}) for part in parts})
            for number, name in enumerate(changed):
                (self._folder / name).parent.mkdir(parents=True, exist_ok=True)
                Path(incoming, str(number)).replace(self._folder / name)
        for name in stale:
            (self._folder / name).unlink(missing_ok=True)
            with suppress(OSError):  # unless the folder is now empty
                (self._folder / name).parent.rmdir()
        self._record({part: sorted(parts[part]) for part in parts})

    def _record(self, parts: dict[str, list[str]]) -> None:
        self._parts |= parts
        text = json.dumps({"draft": self._draft, "files": self._parts}, indent=0, sort_keys=True)
        (self._folder / _MANIFEST).write_text(text, encoding="utf-8")


def _same(new: Path, old: Path) -> bool:
    return old.is_file() and filecmp.cmp(new, old, shallow=False)
