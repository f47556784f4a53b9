"""Each meter and each output of a study. Every reading has all the metrics of its meter."""

from collections.abc import Callable

from .case import Case
from .parts import FLOOR, ROOM, Table, balls, grid, lamps, places, write_ies, write_scene

MEASURE = "measure scene.toml --noise 0.05"
OUTPUTS = {
    "CSV": f"{MEASURE} --csv out.csv",
    "JSON": f"{MEASURE} --json out.json",
    "report": f"{MEASURE} --report out.html",
}
ALL_OUTPUTS = f"{MEASURE} --csv out.csv --json out.json --report out.html"
TARGETS = {"lux": {"mean": 50, "uniformity": 0.4}, "ra": {"minimum": 80}}


def _office(sensors: list[Table], luminaires: int = 4, **sections: object) -> None:
    write_ies("lamp.ies", 400)
    lamp = {"file": "lamp.ies", "spectrum": "F11"}
    office = {
        "objects": [ROOM],
        "lights": [],
        "luminaires": [lamp | {"position": at} for at in places(luminaires, 2.9)],
    }
    write_scene(sensors=sensors, **office | sections)


def _meter(name: str) -> Callable[[int], None]:
    return lambda points: _office([grid(points, meter=name, direction=[0, 1, 0])])


def _open_air(points: int) -> None:
    """So little to trace that metrics and outputs are what is timed."""
    write_scene(lights=lamps(2, grouped=True), sensors=[grid(points, targets=TARGETS)])


def _sensors(count: int) -> None:
    write_scene(sensors=[grid(4, name=f"desk {i}", targets=TARGETS) for i in range(count)])


def _actions(count: int) -> None:
    bands = {f"band{i}": {"gaussian": [400 + 300 * i / count, 9]} for i in range(count)}
    write_scene(study={"actions": bands}, sensors=[grid(100)])


def _sky(**keys: object) -> Callable[[int], None]:
    return lambda points: write_scene(lights=[{"type": "sky", **keys}], sensors=[grid(points)])


def _skylights(count: int) -> None:
    size = 0.5 / count**0.5
    pane = {"shape": "rectangle", "edges": [[size, 0, 0], [0, size, 0]]}
    panes = [pane | {"corner": at, "material": {"type": "pane"}} for at in places(count, 2)]
    sky = {"type": "sky", "model": "overcast", "lux": 10000}
    write_scene(objects=[FLOOR, *panes], lights=[sky], sensors=[grid(25)])


def _caustics(points: int) -> None:
    ball = {"shape": "sphere", "center": [0, 0, 1.5], "radius": 0.4, "material": {"type": "glass"}}
    write_scene(objects=[FLOOR, ball], sensors=[grid(points)])


_SUN = {"sun_altitude": 40, "sun_azimuth": 180}
_EYE: Table = {"type": "points", "meter": "glare", "points": [[0, -2, 1.2, 0, 1, 0]]}

CASES = [
    *(
        Case("points", 49, _meter(name), {f"`{name}` meter": MEASURE})
        for name in ("planar", "cylindrical", "semi-cylindrical", "spherical", "luminance")
    ),
    Case(
        "eye",
        1,
        lambda n: _office([_EYE | {"points": places(n, 1.2), "direction": [0, 1, 0]}]),
        {"`glare` meter": MEASURE},
    ),
    Case("luminaires", 50, lambda n: _office([_EYE], n), {"`glare` meter": MEASURE}),
    Case(
        "points",
        200,
        _open_air,
        {"no file": MEASURE}
        | OUTPUTS
        | {f"{name}, `--spectrum`": f"{OUTPUTS[name]} --spectrum" for name in ("CSV", "JSON")}
        | {"CSV, `--groups`": f"{OUTPUTS['CSV']} --groups"},
    ),
    Case("sensors", 30, _sensors, OUTPUTS),
    Case("actions", 30, _actions, {"all outputs": ALL_OUTPUTS}),
    Case(
        "light groups",
        25,
        lambda n: write_scene(lights=lamps(n, grouped=True), sensors=[grid(49)]),
        {"all outputs, `--groups`": f"{ALL_OUTPUTS} --groups"},
    ),
    Case("luminaires", 200, lambda n: _office([grid(25)], n), {"all outputs": ALL_OUTPUTS}),
    Case(
        "objects",
        1000,
        lambda n: _office([grid(25)], objects=[ROOM, *balls([{"type": "diffuse"}] * n)]),
        {"all outputs": ALL_OUTPUTS},
    ),
    Case("panes", 100, _skylights, {"daylight factor": MEASURE}),
    Case("points", 100, _sky(model="overcast", lux=9000), {"`overcast` sky": MEASURE}),
    Case("points", 100, _sky(model="cie", number=12, lux=9000, **_SUN), {"`cie` sky": MEASURE}),
    Case(
        "points",
        100,
        _sky(model="perez", lux=9000, sun_lux=50000, **_SUN),
        {"`perez` sky": MEASURE},
    ),
    Case("points", 100, _sky(model="physical", **_SUN), {"`physical` sky": MEASURE}),
    Case("points", 49, _caustics, {"caustics": MEASURE}),
]
