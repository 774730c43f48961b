"""Figures as PNG. JupyterLab shows no SVG in a notebook that it has not run, and many slide programs none."""

import io
from functools import cache
from pathlib import Path

from PIL import Image
from resvg_py import svg_to_bytes
from sphinx.environment import BuildEnvironment
from sphinx.errors import ExtensionError

from attnbook.publishing._fingerprint import digest
from attnbook.publishing._store import kept

ZOOM = 3  # a figure becomes 1440 pixels wide, which is enough for a slide


def _drawn(svg: str) -> bytes:
    # matplotlib draws its letters as shapes, and looking for fonts is slow.
    full = svg_to_bytes(svg, zoom=ZOOM, dpi=96, background="white", skip_system_fonts="<text" not in svg)
    with Image.open(io.BytesIO(full)) as picture:  # a palette halves the file
        picture.convert("RGB").quantize(256).save(small := io.BytesIO(), "png", dpi=(96 * ZOOM, 96 * ZOOM))
    return small.getvalue()


@cache
def _recipe() -> str:
    return digest([Path(__file__)])


def png(env: BuildEnvironment, page: str, svg: str) -> bytes:
    """It is kept under its content, so a notebook, the zip and a widget's still share one drawing."""
    try:
        return kept(env, f"png/{digest([], ' '.join(svg.split()))[:16]}", _recipe(), lambda: _drawn(svg))
    except ValueError as error:
        raise ExtensionError(f"{page}: an SVG figure cannot be drawn as a PNG: {error}") from error
