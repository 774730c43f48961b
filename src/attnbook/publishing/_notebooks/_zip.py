"""Zip files that come out the same in every build."""

import io
from collections.abc import Mapping
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

_COMPRESSED_ALREADY = (".npz", ".png", ".whl")
_UNIX = 3


def zipped(files: Mapping[str, bytes]) -> bytes:
    """Return a zip of these names and contents, in this order."""
    with ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            entry = ZipInfo(name)  # with a fixed date
            entry.create_system, entry.external_attr = _UNIX, 0o100644 << 16
            archive.writestr(
                entry, content, ZIP_STORED if name.endswith(_COMPRESSED_ALREADY) else ZIP_DEFLATED
            )
    return packed.getvalue()
