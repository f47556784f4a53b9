"""An EXR as OpenImageIO reads it."""

from pathlib import Path

import numpy as np
import OpenImageIO  # type: ignore[import-not-found]
from numpy.typing import NDArray

Array = NDArray[np.float64]


class Frame:
    def __init__(self, path: Path) -> None:
        buffer = OpenImageIO.ImageBuf(str(path))
        self.path = path
        self.spec = buffer.spec()
        self.names: list[str] = list(self.spec.channelnames)
        self._pixels: NDArray[np.float32] = buffer.get_pixels(OpenImageIO.FLOAT)

    def layer(self, name: str, letters: str = "RGB") -> Array:
        """Indexed by row, column and channel. The picture itself has no name."""
        places = [self.names.index(f"{name}.{letter}".lstrip(".")) for letter in letters]
        return self._pixels[..., places].astype(np.float64)

    def layer_names(self, prefix: str) -> list[str]:
        return sorted({name.split(".")[0] for name in self.names if name.startswith(prefix)})

    def matte(self, kind: str, hex_id: str) -> Array:
        ranks = np.concatenate([self.layer(f"{kind}{i:02}", "rgba") for i in range(3)], axis=-1)
        ids = ranks[..., 0::2].astype(np.float32).view(np.uint32)
        return np.asarray(np.sum(ranks[..., 1::2] * (ids == int(hex_id, 16)), axis=-1))
