"""The roughness of the street's road: damp asphalt with smooth puddles."""

import numpy as np
from numpy.typing import NDArray

SEED = 3
SIZE = 256
PUDDLE, ASPHALT = 0.1, 0.4


def roughness_map() -> NDArray[np.float16]:
    # Filtering noise by its Fourier transform makes a picture that tiles without a seam.
    noise = np.random.default_rng(SEED).standard_normal((SIZE, SIZE))
    cycles = np.fft.fftfreq(SIZE, 1 / SIZE)
    falloff = (16 + cycles[:, None] ** 2 + cycles**2) ** -0.9
    height = np.fft.ifft2(np.fft.fft2(noise) * falloff).real
    roughness = np.interp(height, np.quantile(height, [0.25, 0.55]), [PUDDLE, ASPHALT])
    return roughness.round(2).astype(np.float16)  # Few distinct values make a small file.
