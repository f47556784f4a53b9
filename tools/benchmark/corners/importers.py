"""Other programs' scenes: one large mesh, and many named things."""

import gzip
import json
import struct
import zlib
from base64 import b64encode
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from .. import generated
from .case import loading
from .parts import Table, colours, places, radius, words, write_lines

TRIANGLES = 50_000
OBJECTS = 2000


def _rows(pattern: str, rows: np.typing.NDArray[np.generic]) -> list[str]:
    return [pattern % tuple(row) for row in rows.tolist()]


def _tiles(count: int) -> Iterator[tuple[int, list[str], str]]:
    """The number, the corners and the colour of each of many small triangles."""
    size = radius(count)
    for i, ((x, y, z), rgb) in enumerate(zip(places(count), colours(count), strict=True)):
        yield i, [words(p) for p in ((x, y, z), (x + size, y, z), (x, y + size, z))], words(rgb)


def _ply_text(triangles: int) -> None:
    vertices, faces = generated.hills(triangles)
    header = generated.ply_header("ascii", len(vertices), len(faces)).splitlines()
    write_lines("scene.ply", header, _rows("%g %g %g", vertices), _rows("3 %d %d %d", faces))


def _obj(triangles: int) -> None:
    vertices, faces = generated.hills(triangles)
    write_lines("scene.obj", _rows("v %g %g %g", vertices), ["s 1"], _rows("f %d %d %d", faces + 1))


def _star(corners: int) -> list[str]:
    turn = np.linspace(0, 2 * np.pi, corners, endpoint=False)
    reach = 1 - np.arange(corners) % 2 / 10
    return _rows("%.7f %.7f 0", np.stack([reach * np.cos(turn), reach * np.sin(turn)], axis=-1))


def _obj_polygon(corners: int) -> None:
    face = f"f {words(range(1, corners + 1))}"
    write_lines("scene.obj", (f"v {corner}" for corner in _star(corners)), [face])


def write_obj_objects(count: int, stem: str = "scene") -> None:
    """The objects are part0, part1 and so on, and their materials paint0, paint1."""
    lines, paints = ["mtllib paints.mtl"], []
    for i, corners, rgb in _tiles(count):
        lines += [f"o part{i}", *(f"v {p}" for p in corners), f"usemtl paint{i}", "f -3 -2 -1"]
        paints += [f"newmtl paint{i}", f"Kd {rgb}"]
    write_lines(f"{stem}.obj", lines)
    write_lines("paints.mtl", paints)


def _gltf(triangles: int, nodes: list[Table], **lists: object) -> tuple[Table, bytes]:
    """A mesh of the hills, and perhaps an animation from the accessors 2 and 3."""
    vertices, faces = generated.hills(triangles)
    track = np.array([[0.003] * 3, [0.002] * 3], np.float32)
    accessors, data = [], b""
    views: list[Table] = []
    for values in vertices, faces.ravel(), np.array([0, 1], np.float32), track:
        kind = {"type": "VEC3" if values.ndim == 2 else "SCALAR", "count": len(values)}
        component = 5126 if values.dtype == np.float32 else 5125
        accessors.append(kind | {"bufferView": len(views), "componentType": component})
        views.append({"buffer": 0, "byteOffset": len(data), "byteLength": values.nbytes})
        data += values.tobytes()
    document: Table = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": list(range(len(nodes)))}],
        "nodes": nodes,
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "accessors": accessors,
        "bufferViews": views,
        "buffers": [{"byteLength": len(data)}],
    }
    return document | lists, data


def _write_glb(document: Table, data: bytes) -> None:
    text = json.dumps(document).encode()
    text += b" " * (-len(text) % 4)
    body = struct.pack("<I4s", len(text), b"JSON") + text
    body += struct.pack("<I4s", len(data), b"BIN") + data
    Path("scene.glb").write_bytes(struct.pack("<4sII", b"glTF", 2, len(body) + 12) + body)


def _gltf_embedded(triangles: int) -> None:
    document, data = _gltf(triangles, [{"mesh": 0}])
    uri = f"data:application/octet-stream;base64,{b64encode(data).decode()}"
    document["buffers"] = [{"byteLength": len(data), "uri": uri}]
    Path("scene.gltf").write_text(json.dumps(document))


def _nodes(count: int, shared: bool) -> list[Table]:
    return [
        {"mesh": 0 if shared else i, "translation": at, "scale": [radius(count)] * 3}
        for i, at in enumerate(places(count))
    ]


def _glb_objects(count: int) -> None:
    primitive = {"attributes": {"POSITION": 0}, "indices": 1}
    meshes = [{"primitives": [primitive | {"material": i}]} for i in range(count)]
    paints = [{"pbrMetallicRoughness": {"baseColorFactor": [*c, 1]}} for c in colours(count)]
    _write_glb(*_gltf(2, _nodes(count, False), meshes=meshes, materials=paints))


def _glb_animated(count: int) -> None:
    channels = [{"sampler": 0, "target": {"node": i, "path": "scale"}} for i in range(count)]
    animation = {"channels": channels, "samplers": [{"input": 2, "output": 3}]}
    _write_glb(*_gltf(2, _nodes(count, True), animations=[animation]))


def _write_pbrt(world: str) -> None:
    generated.write_pbrt(Path(), generated.SUN + world).rename("scene.pbrt")


def _pbrt_mesh(triangles: int, shape: str) -> None:
    vertices, faces = generated.hills(triangles)
    points, indices = "\n".join(_rows("%g %g %g", vertices)), "\n".join(_rows("%d %d %d", faces))
    _write_pbrt(f'Shape {shape} "point3 P" [{points}] "integer indices" [{indices}]')


def _pbrt_objects(count: int) -> None:
    _write_pbrt(
        "".join(
            f'Texture "t{i}" "spectrum" "constant" "rgb value" [{rgb}]\n'
            f'MakeNamedMaterial "m{i}" "string type" "diffuse" "texture reflectance" "t{i}"\n'
            f'NamedMaterial "m{i}" Shape "trianglemesh" "point3 P" [{" ".join(corners)}]\n'
            for i, corners, rgb in _tiles(count)
        )
    )


def _pbrt_curves(count: int) -> None:
    _write_pbrt(
        "".join(
            f'Shape "curve" "point3 P" [{" ".join(corners)} 0 0 1] "float width" 0.001\n'
            for _, corners, _ in _tiles(count)
        )
    )


def _write_mitsuba(elements: list[str]) -> None:
    view = '<transform name="to_world"><lookat origin="0,-3,2" target="0,0,0" up="0,0,1"/>'
    head = f'<sensor type="perspective">{view}</transform></sensor><emitter type="constant"/>'
    write_lines("scene.xml", ['<scene version="3.0.0">', head], elements, ["</scene>"])


def _mitsuba_serialized(triangles: int) -> None:
    vertices, faces = generated.hills(triangles)
    mesh = struct.pack("<IxQQ", 0x1000, len(vertices), len(faces))
    packed = zlib.compress(mesh + vertices.tobytes() + faces.tobytes(), 1)
    Path("hills.serialized").write_bytes(b"\x1c\x04\x04\x00" + packed + struct.pack("<QI", 0, 1))
    _write_mitsuba(
        ['<shape type="serialized"><string name="filename" value="hills.serialized"/></shape>']
    )


def _mitsuba_objects(count: int) -> None:
    _write_mitsuba(
        [
            f'<bsdf type="diffuse" id="m{i}"><rgb name="reflectance" value="{rgb}"/></bsdf>\n'
            f'<shape type="rectangle" id="s{i}"><ref id="m{i}"/><transform name="to_world">'
            f'<scale value="{radius(count)}"/><translate value="{corners[0]}"/></transform></shape>'
            for i, corners, rgb in _tiles(count)
        ]
    )


def _radiance_mesh(triangles: int) -> None:
    vertices, faces = generated.hills(triangles)
    polygons = _rows("grey polygon face 0 0 9" + " %g" * 9, vertices[faces].reshape(-1, 9))
    write_lines("scene.rad", ["void plastic grey 0 0 5 .5 .5 .5 0 0"], polygons)


def _radiance_objects(count: int) -> None:
    write_lines(
        "scene.rad",
        (
            f"void plastic m{i} 0 0 5 {rgb} 0 0\nm{i} polygon p{i} 0 0 9 {' '.join(corners)}"
            for i, corners, rgb in _tiles(count)
        ),
    )


def _radiance_commands(count: int) -> None:
    write_lines("box.rad", ["void plastic grey 0 0 5 .5 .5 .5 0 0", "!genbox grey box 1 1 1"])
    place = f"!xform -n n%d -s {radius(count)} -t %s box.rad"
    write_lines("scene.rad", (place % (i, words(at)) for i, at in enumerate(places(count))))


_COURSE_HEAD = ["camera_pos: 0 0 -3", "point_light: 20 20 20 -2 4 -3"]


def _course_mesh(triangles: int) -> None:
    vertices, faces = generated.hills(triangles)
    head = [*_COURSE_HEAD, f"max_vertices: {len(vertices)}"]
    body = _rows("vertex: %g %g %g", vertices) + _rows("triangle: %d %d %d", faces)
    write_lines("scene.txt", head, body)


def _course_objects(count: int) -> None:
    spheres = (
        f"material: 0 0 0 {rgb} .1 .1 .1 9 0 0 0 1\nsphere: {corners[0]} {radius(count)}"
        for _, corners, rgb in _tiles(count)
    )
    write_lines("scene.txt", _COURSE_HEAD, spheres)


CASES = [
    loading(
        "PLY, binary",
        "triangles",
        TRIANGLES,
        lambda n: Path("scene.ply").write_bytes(generated.binary_ply(n)),
    ),
    loading(
        "PLY, gzip",
        "triangles",
        TRIANGLES,
        lambda n: Path("scene.ply.gz").write_bytes(gzip.compress(generated.binary_ply(n), 1)),
    ),
    loading("PLY, ASCII", "triangles", TRIANGLES, _ply_text),
    loading("OBJ, smoothed", "triangles", TRIANGLES, _obj),
    loading("GLB", "triangles", TRIANGLES, lambda n: _write_glb(*_gltf(n, [{"mesh": 0}]))),
    loading("glTF, base64", "triangles", TRIANGLES, _gltf_embedded),
    loading("pbrt", "triangles", TRIANGLES, lambda n: _pbrt_mesh(n, '"trianglemesh"')),
    loading(
        "pbrt, `loopsubdiv`",
        "triangles",
        TRIANGLES,
        lambda n: _pbrt_mesh(n // 16, '"loopsubdiv" "integer levels" 2'),
    ),
    loading("Mitsuba, `serialized`", "triangles", TRIANGLES, _mitsuba_serialized),
    loading("Radiance", "triangles", TRIANGLES, _radiance_mesh),
    loading("course", "triangles", TRIANGLES, _course_mesh),
    loading("OBJ and MTL", "objects", OBJECTS, write_obj_objects),
    loading("GLB", "objects", OBJECTS, _glb_objects),
    loading("GLB, animated", "nodes", OBJECTS, _glb_animated),
    loading("pbrt", "objects", OBJECTS, _pbrt_objects),
    loading("Mitsuba", "objects", OBJECTS, _mitsuba_objects),
    loading("Radiance", "objects", OBJECTS, _radiance_objects),
    loading("course", "objects", OBJECTS, _course_objects),
    loading("Radiance, `!xform`", "commands", 1000, _radiance_commands),
    loading("pbrt, curves", "curves", 200, _pbrt_curves),
    loading("OBJ, one concave face", "corners", 3000, _obj_polygon),
]
