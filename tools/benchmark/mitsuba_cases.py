"""A tiny Mitsuba scene for each plug-in that Balmer maps onto its own model."""

import struct
import zlib
from pathlib import Path

import numpy as np

from .pictures import write_png

Value = bool | int | float | str | tuple[float, float, float]


def plugin(tag: str, kind: str, *children: str, name: str = "", **values: Value) -> str:
    """A triple is a colour."""
    tags = {bool: "boolean", int: "integer", float: "float", str: "string", tuple: "rgb"}
    body = "".join(
        f'<{tags[type(value)]} name="{key}" value="{str(value).strip("()")}"/>'
        for key, value in values.items()
    )
    named = f' name="{name}"' if name else ""
    return f'<{tag} type="{kind}"{named}>{body}{"".join(children)}</{tag}>'


def bsdf(kind: str, *children: str, **values: Value) -> str:
    return plugin("bsdf", kind, *children, name="", **values)


def transform(steps: str, name: str = "to_world") -> str:
    return f'<transform name="{name}">{steps}</transform>'


def picture(name: str, *children: str, file: str = "colours.png", raw: bool = False) -> str:
    return plugin("texture", "bitmap", *children, name=name, filename=file, raw=raw)


RED = (0.7, 0.3, 0.15)
MATTE = bsdf("diffuse", reflectance=RED)
PAINTED = bsdf("diffuse", picture("reflectance"))
TO_UV = transform('<scale x="2" y="1.5"/><translate x="0.2" y="0.1"/>', "to_uv")
VIEW = transform('<lookat origin="1, 2, 4" target="0, 0, 0" up="0, 1, 0"/>')
AIM = transform('<lookat origin="2, 4, 2" target="0, 0, 0" up="0, 1, 0"/>')
MIRRORED = transform('<scale x="-1"/><rotate x="1" angle="-20"/>')
SKY = plugin("emitter", "envmap", transform('<rotate y="1" angle="40"/>'), filename="sky.png")
LAMP = plugin(
    "shape",
    "sphere",
    '<point name="center" x="3" y="4" z="2"/>',
    plugin("emitter", "area", radiance=(20.0, 18.0, 15.0)),
)
FLOOR = plugin(
    "shape",
    "rectangle",
    transform('<scale value="4"/><rotate x="1" angle="-90"/><translate y="-1.3"/>'),
)
BALL = plugin("shape", "sphere", MATTE)

BSDFS = {
    "diffuse": MATTE,
    "bitmap": bsdf("diffuse", picture("reflectance", TO_UV)),
    "checkerboard": bsdf(
        "diffuse", plugin("texture", "checkerboard", TO_UV, name="reflectance", color0=RED)
    ),
    "mirror": bsdf("conductor", specular_reflectance=RED),
    "conductor": bsdf("conductor", material="Au"),
    "roughconductor-ggx": bsdf("roughconductor", material="Al", distribution="ggx", alpha=0.3),
    "roughconductor-beckmann": bsdf("roughconductor", material="Cu", alpha=0.2),
    "roughconductor-grain": bsdf("roughconductor", distribution="ggx", alpha_u=0.05, alpha_v=0.3),
    "dielectric": bsdf("dielectric", int_ior="water"),
    "dielectric-tinted": bsdf("dielectric", specular_transmittance=(0.9, 0.7, 0.5)),
    "roughdielectric-ggx": bsdf("roughdielectric", distribution="ggx", alpha=0.2),
    "roughdielectric-beckmann": bsdf("roughdielectric", alpha=0.2),
    "thindielectric": bsdf("thindielectric"),
    "thindielectric-tinted": bsdf("thindielectric", specular_transmittance=(0.9, 0.7, 0.5)),
    "plastic": bsdf("plastic", diffuse_reflectance=RED),
    "plastic-nonlinear": bsdf("plastic", diffuse_reflectance=RED, nonlinear=True),
    "roughplastic-ggx": bsdf("roughplastic", picture("diffuse_reflectance"), distribution="ggx"),
    "roughplastic-beckmann": bsdf("roughplastic", picture("diffuse_reflectance"), alpha=0.2),
    "principled": bsdf("principled", base_color=RED),
    "principled-metal": bsdf("principled", base_color=RED, metallic=1.0, roughness=0.3),
    "principled-glass": bsdf("principled", base_color=RED, spec_trans=1.0, roughness=0.2),
    "principled-clearcoat": bsdf("principled", base_color=RED, clearcoat=1.0, clearcoat_gloss=0.8),
    "principled-sheen": bsdf("principled", base_color=RED, sheen=1.0),
    "mask": bsdf("mask", bsdf("twosided", MATTE), opacity=0.6),
    "blendbsdf": bsdf("blendbsdf", MATTE, bsdf("roughconductor", distribution="ggx"), weight=0.3),
    "bumpmap": bsdf("bumpmap", MATTE, picture("", file="heights.png", raw=True), scale=0.1),
    "normalmap": bsdf("normalmap", MATTE, picture("normalmap", file="normals.png", raw=True)),
}

# Balmer's model of these is not Mitsuba's, so they are measured but not judged.
APPROXIMATED = {"thindielectric-tinted", "spot"} | {
    name for name in BSDFS if name.endswith("beckmann") or name.startswith("principled")
}

GLOW = plugin("emitter", "area", radiance=2.0)
FOG = plugin("phase", "hg", g=0.4)
GRID = plugin(
    "volume",
    "gridvolume",
    transform('<scale value="2"/><translate value="-1"/>'),
    name="sigma_t",
    filename="cloud.vol",
)
SHAPES = {
    **{kind: plugin("shape", kind, PAINTED) for kind in ("rectangle", "cube", "disk")},
    "cylinder": plugin(
        "shape", "cylinder", bsdf("twosided", PAINTED), '<point name="p0" x="1" y="1" z="-1"/>'
    ),
    "obj": plugin("shape", "obj", PAINTED, filename="roof.obj"),
    "serialized": plugin("shape", "serialized", PAINTED, filename="roof.serialized"),
    "mirrored-mesh": plugin("shape", "obj", MIRRORED, GLOW, filename="roof.obj", flip_normals=True),
    "mirrored-rectangle": plugin("shape", "rectangle", MIRRORED, GLOW),
    "instance": f'<shape type="shapegroup" id="group">{BALL}</shape>'
    + plugin("shape", "instance", '<ref id="group"/>', transform('<scale y="0.5"/>')),
    "area-textured": plugin(
        "shape",
        "rectangle",
        plugin("emitter", "area", plugin("texture", "d65", picture(""), name="radiance")),
    ),
    "homogeneous": plugin(
        "shape",
        "sphere",
        bsdf("null"),
        plugin("medium", "homogeneous", FOG, name="interior", albedo=RED, scale=2.0),
    ),
    "heterogeneous": plugin(
        "shape", "cube", bsdf("null"), plugin("medium", "heterogeneous", GRID, name="interior")
    ),
}

EMITTERS = {
    "point": plugin("emitter", "point", AIM, intensity=(30.0, 20.0, 10.0)),
    "spot": plugin("emitter", "spot", AIM, intensity=30.0, cutoff_angle=25.0, beam_width=10.0),
    "directional": plugin("emitter", "directional", AIM, '<spectrum name="irradiance" value="2"/>'),
    "constant": plugin("emitter", "constant"),
    "blackbody": plugin(
        "emitter", "constant", plugin("spectrum", "blackbody", name="radiance", temperature=2500.0)
    ),
    "envmap": SKY,
    "projector": plugin(
        "emitter",
        "projector",
        AIM,
        plugin("texture", "d65", picture(""), name="irradiance"),
        fov=50.0,
    ),
}

SENSORS = {
    "thinlens": ("thinlens", VIEW + '<float name="aperture_radius" value="0.2"/>'),
    "orthographic": ("orthographic", VIEW.replace("<lookat", '<scale x="2" y="3"/><lookat')),
    "principal-point": (
        "perspective",
        VIEW
        + '<float name="principal_point_offset_x" value="0.2"/>'
        + '<float name="principal_point_offset_y" value="0.1"/>',
    ),
}


def scene(contents: str, sensor: tuple[str, str] = ("perspective", VIEW)) -> str:
    film = plugin("film", "hdrfilm", plugin("rfilter", "box"), width=64, height=48)
    camera = plugin("sensor", *sensor, film, plugin("sampler", "independent"))
    integrator = plugin("integrator", "volpath" if "<medium" in contents else "path")
    return f'<scene version="3.0.0">{integrator}{camera}{FLOOR}{contents}</scene>'


def write_pictures(folder: Path) -> None:
    v, u = np.mgrid[0:1:48j, 0:1:64j]
    waves = np.sin(6 * np.pi * u), np.sin(4 * np.pi * v)
    write_png(folder / "colours.png", np.stack([u, v, 0.2 + 0.6 * (u + 2 * v < 1)], axis=-1))
    write_png(folder / "sky.png", np.stack([u, 1 - v, 1 - u * v], axis=-1))
    write_png(folder / "heights.png", np.stack([(2 + waves[0] + waves[1]) / 4] * 3, axis=-1))
    tilts = [0.5 + 0.15 * wave for wave in waves]
    write_png(folder / "normals.png", np.stack([*tilts, np.ones_like(u)], axis=-1))


def write_geometry(folder: Path) -> None:
    points = np.array([[-1, -1, 0], [1, -1, 0.5], [1, 1, 0], [-1, 1, 0.5]])
    uvs = (points[:, :2] + 1) / 2
    lines = [f"v {x} {y} {z}" for x, y, z in points] + [f"vt {u} {v}" for u, v in uvs]
    (folder / "roof.obj").write_text("\n".join([*lines, "f 1/1 2/2 3/3", "f 1/1 3/3 4/4", ""]))
    mesh = struct.pack("<IxQQ20f6I", 0x1002, 4, 2, *points.flat, *uvs.flat, 0, 1, 2, 0, 2, 3)
    header, index = struct.pack("<HH", 0x041C, 4), struct.pack("<QI", 0, 1)
    (folder / "roof.serialized").write_bytes(header + zlib.compress(mesh) + index)
    z, y, x = np.mgrid[0:1:16j, 0:1:16j, 0:1:16j]
    density = 8 * x * x * y * (1 - z)
    header = b"VOL\3" + struct.pack("<5i6f", 1, 16, 16, 16, 1, 0, 0, 0, 1, 1, 1)
    (folder / "cloud.vol").write_bytes(header + density.astype("<f4").tobytes())


def write_cases(folder: Path) -> dict[str, Path]:
    write_pictures(folder)
    write_geometry(folder)
    texts = {
        **{key: scene(SKY + LAMP + plugin("shape", "sphere", each)) for key, each in BSDFS.items()},
        **{key: scene(SKY + LAMP + each) for key, each in SHAPES.items()},
        **{key: scene(BALL + each) for key, each in EMITTERS.items()},
        **{key: scene(SKY + LAMP + BALL, each) for key, each in SENSORS.items()},
    }
    files = {name: folder / f"{name}.xml" for name in texts}
    for name, file in files.items():
        file.write_text(texts[name], encoding="utf-8")
    return files
