"""Fetch Pyodide and the wheels that it needs from their makers' packages, each held to a hash in pins/."""

import gzip
import io
import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile, ZipInfo

from filelock import FileLock
from platformdirs import user_cache_path

from attnbook.publishing._errors import BuildError
from attnbook.publishing._fingerprint import digest, files_under

_PINS = Path(__file__).parent / "pins"
_PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
_LOCK = "pyodide-lock.json"
_WASM = ("--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14")
_UNUSED = re.compile(r"/(tests|include|f2py|lib/pkgconfig|_examples|_pyinstaller)/|\.(pyi|pxd|h|a)$")


def compressed(content: bytes) -> bytes:
    """Few hosts compress wasm, so the site holds every download gzipped, and the page unpacks it."""
    return gzip.compress(content, mtime=0)


def archive(files: Mapping[str, bytes]) -> bytes:
    """A zip with fixed dates, so that builds repeat. It is left for ``compressed`` to shrink as a whole."""
    packed = io.BytesIO()
    with ZipFile(packed, "w") as bundle:
        for name, content in sorted(files.items()):
            bundle.writestr(ZipInfo(name), content)
    return packed.getvalue()


def runtime() -> Path:
    """Return the folder of the runtime's files and licences. Only the first call downloads."""
    cache = user_cache_path("attnbook", ensure_exists=True)
    recipe = [file.read_bytes() for file in (Path(__file__), *files_under(_PINS))]
    folder = cache / f"python-{digest([], *recipe)[:16]}"
    with FileLock(f"{folder}.lock"):
        if not folder.exists():
            # Windows may still hold Deno's file for a moment after it has run.
            with TemporaryDirectory(dir=cache, ignore_cleanup_errors=True) as temporary:
                work, done = Path(temporary), Path(temporary, "done")
                done.mkdir()
                _fetch_wheels(work, done)
                _fetch_pyodide(work, done)
                done.rename(folder)  # so that the cache never holds a part
    return folder


def _fetch_wheels(work: Path, done: Path) -> None:
    _pip("download", "wheels.txt", f"--dest={work}", *_WASM)
    files: dict[str, bytes] = {}
    for wheel in work.glob("*.whl"):
        with ZipFile(wheel) as package:
            files |= {name: package.read(name) for name in package.namelist() if not name.endswith("/")}
    for name, content in files.items():
        if licence := re.fullmatch(r"(\w+)-.*\.dist-info/licen[sc]e.*", name, re.IGNORECASE):
            with (done / f"{licence[1]}.txt").open("ab") as notices:
                notices.write(b"%s\n\n%s\n\n" % (name.encode(), content))
    used = {name: content for name, content in files.items() if not _UNUSED.search(name)}
    (done / "packages.zip.gzip").write_bytes(compressed(archive(used)))


def _fetch_pyodide(work: Path, done: Path) -> None:
    _pip("install", "deno.txt", f"--target={work}")
    for name in ("package.json", "deno.lock"):
        shutil.copy(_PINS / name, work)
    deno = next(file for file in work.glob("*/deno*") if file.name in ("deno", "deno.exe"))
    settings = {"DENO_DIR": str(work / "cache"), "DENO_TLS_CA_STORE": "mozilla,system"}
    _run([str(deno), "install", "--frozen"], cwd=work, **settings, DENO_NO_UPDATE_CHECK="1")
    files = {name: (work / "node_modules/pyodide" / name).read_bytes() for name in (*_PYODIDE, _LOCK)}
    # The site has none of the packages that it lists, and Pyodide would advise installing them.
    files[_LOCK] = json.dumps(json.loads(files[_LOCK]) | {"packages": {}}).encode()
    for name, content in files.items():
        (done / f"{name}.gzip").write_bytes(compressed(content))


def _pip(command: str, pins: str, *options: str) -> None:
    strict = ["--require-hashes", "--no-deps", "--only-binary=:all:", "--retries=2", "--no-input"]
    _run([sys.executable, "-m", "pip", command, "--requirement", pins, *strict, *options], cwd=_PINS)


def _run(command: list[str], cwd: Path, **variables: str) -> None:
    result = subprocess.run(
        command,
        cwd=cwd,
        env=os.environ | variables | {"NO_COLOR": "1"},
        capture_output=True,
        text=True,
        errors="replace",
    )
    if result.returncode:
        errors = re.findall(r"^error: (.*)", result.stderr, re.IGNORECASE | re.MULTILINE)
        raise BuildError(errors[-1] if errors else " ".join(result.stderr.split()))
