"""Reading EXR, and writing EXR and PNG."""

import struct
import zlib
from pathlib import Path

import numpy as np
import OpenEXR
from numpy.typing import NDArray

from .errors import BenchmarkError

Array = NDArray[np.float64]


def read_exr(path: Path) -> Array:
    """Returns linear RGB, indexed by row, column and channel."""
    if not path.is_file():
        raise BenchmarkError(f"{path}: no such file")
    try:
        channels = OpenEXR.File(str(path), separate_channels=True).channels()
    except (RuntimeError, ValueError) as error:
        raise BenchmarkError(f"{path}: not a readable EXR file") from error
    if not all(name in channels for name in "RGB"):
        raise BenchmarkError(f"{path}: has no R, G and B channels")
    picture = np.stack([channels[name].pixels for name in "RGB"], axis=-1).astype(np.float64)
    if not np.isfinite(picture).all():
        raise BenchmarkError(f"{path}: has NaN or infinite pixels")
    return picture


def require_same_size(picture: Array, other: Array) -> None:
    if picture.shape != other.shape:
        sizes = (f"{each.shape[1]}x{each.shape[0]}" for each in (picture, other))
        raise BenchmarkError(f"the pictures differ in size: {' and '.join(sizes)}")


def write_png(path: Path, picture: Array) -> None:
    """Writes display values from 0 to 1 as 8-bit RGB."""

    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    height, width, _ = picture.shape
    rows = np.rint(255 * picture.clip(0, 1)).astype(np.uint8)
    path.write_bytes(
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
        + chunk(b"IDAT" + zlib.compress(b"".join(b"\0" + row.tobytes() for row in rows)))
        + chunk(b"IEND")
    )


def write_exr(path: Path, picture: Array) -> None:
    """Writes linear RGB as 32-bit floats."""
    OpenEXR.File({}, {"RGB": picture.astype(np.float32)}).write(str(path))
