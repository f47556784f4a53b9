"""Rewrites the generated files in scenes/: tools/python-env python -P -m scenes"""

from pathlib import Path

import OpenEXR

from scenes import brilliant, lettuce, luminaires, metamers, puddles, spheres, sunflower

SCENES = Path(__file__).resolve().parents[2] / "scenes"


def main() -> None:
    (SCENES / "spheres.toml").write_text(spheres.scene(), encoding="utf-8")
    (SCENES / "metamers.toml").write_text(metamers.scene(), encoding="utf-8")
    (SCENES / "sunflower.toml").write_text(sunflower.scene(), encoding="utf-8")
    (SCENES / "brilliant.obj").write_text(brilliant.obj(), encoding="utf-8")
    (SCENES / "lettuce.obj").write_text(lettuce.obj(), encoding="utf-8")
    for name, text in luminaires.files().items():
        (SCENES / "luminaires" / name).write_text(text, encoding="utf-8")
    header = {"compression": OpenEXR.ZIP_COMPRESSION}
    OpenEXR.File(header, {"Y": puddles.roughness_map()}).write(str(SCENES / "puddles.exr"))


if __name__ == "__main__":
    main()
