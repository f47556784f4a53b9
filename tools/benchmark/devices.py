"""Balmer on the GPU against itself on all the CPU's cores."""

from collections.abc import Sequence

from .markdown import figure, print_header, print_row, ratio
from .renderers import find_balmer
from .scenes import Scene
from .tables import Contest

RESOLUTION = "1920x1080"


def devices(contest: Contest, scenes: Sequence[Scene]) -> None:
    print(f"## Million paths per second at {RESOLUTION}\n")
    print_header(["scene", "CPU", "GPU", "GPU / CPU, tracing", "GPU / CPU, whole process"])
    for scene in scenes:
        cpu, gpu = (
            contest.runner.summary(find_balmer(device), scene, ["--resolution", RESOLUTION])
            for device in ("cpu", "cuda")
        )
        tracing, whole = (
            [each["paths"] / each[clock] / 1e6 for each in (gpu, cpu)]
            for clock in ("tracing_seconds", "process_seconds")
        )
        rates = [figure(tracing[1]), figure(tracing[0])]
        print_row([scene.name, *rates, ratio(*tracing), ratio(*whole)])
