"""The site's `_python` folder: one copy of the runtime and the library, for both languages."""

import json
import shutil
import sys
from pathlib import Path

from attnbook.publishing._errors import BuildError
from attnbook.publishing._fingerprint import LIBRARY, digest, files_under, sources_under
from attnbook.publishing._live._fetch import archive, compressed, runtime

_HERE = Path(__file__).parent
_BUILD_ONLY = {"_book", "publishing", "cli.py"}


def ship_python(site: Path) -> str:
    """Write the folder, and return the size of a reader's download in MB. Without a runtime, return ""."""
    try:
        fetched = runtime()
    except (BuildError, OSError) as error:
        message = f"could not fetch Python for the browser ({error}), so the pages offer notebooks instead"
        print(f"attnbook: {message}", file=sys.stderr)
        return ""
    folder = site / "_python"
    shutil.copytree(_HERE / "licences", folder / "licences")
    for file in files_under(fetched):
        shutil.copyfile(file, folder / ("licences" if file.suffix == ".txt" else "") / file.name)
    _ship_library(folder)
    downloads = [
        {"name": file.stem, "size": file.stat().st_size, "version": digest([], file.read_bytes())[:12]}
        for file in sorted(folder.glob("*.gzip"))
    ]
    (folder / "index.json").write_text(json.dumps(downloads), encoding="ascii")
    return f"{sum(file.stat().st_size for file in folder.glob('*.gzip')) / 1e6:.1f}"


def _ship_library(folder: Path) -> None:
    """The recordings' arrays stay outside the archive, and are fetched by the cells that read them."""
    files = {}
    for file in sources_under(LIBRARY):
        name = file.relative_to(LIBRARY)
        if file.suffix == ".npz":
            shutil.copyfile(file, folder / file.name)
        elif name.parts[0] not in _BUILD_ONLY:
            files[f"attnbook/{name.as_posix()}"] = file.read_bytes()
    (folder / "attnbook.zip.gzip").write_bytes(compressed(archive(files)))
    (folder / "worker.js.gzip").write_bytes(compressed(files["attnbook/_browser/worker.js"]))
