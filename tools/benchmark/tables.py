"""The tables that tools/bench makes from the benchmark scenes."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import geometric_mean

from .agreement import compare
from .markdown import MISSING, figure, print_header, print_row, ratio
from .noise import BLUR_LIMIT, cost, neighbour_correlation
from .renderers import Renderer
from .runner import RenderPair, Runner
from .scenes import Scene

MEMORY_FACTOR = 64


@dataclass(frozen=True)
class Contest:
    runner: Runner
    ours: Renderer | None
    peers: Sequence[Renderer]

    @property
    def renderers(self) -> list[Renderer]:
        return [self.ours, *self.peers] if self.ours else list(self.peers)

    def score(
        self, scene: Scene, measure: Callable[[RenderPair], float]
    ) -> tuple[float | None, list[float | None]]:
        """Our score and each peer's, with None for those that cannot render the scene."""

        def score_of(renderer: Renderer | None) -> float | None:
            if renderer is None or not renderer.can_render(scene):
                return None
            return measure(self.runner.pair(renderer, scene))

        return score_of(self.ours), [score_of(peer) for peer in self.peers]


def throughput(contest: Contest, scenes: Sequence[Scene]) -> None:
    print("## Million paths per second\n\nOver the wall time of the whole process.\n")
    names = [peer.name for peer in contest.peers]
    print_header(["scene", "Balmer", *names, *(f"Balmer / {name}" for name in names)])
    for scene in scenes:
        ours, peers = contest.score(scene, lambda pair: pair.paths_per_second / 1e6)
        ratios = [ratio(ours, peer) for peer in peers]
        print_row([scene.name, figure(ours), *map(figure, peers), *ratios])


def error(contest: Contest, scenes: Sequence[Scene]) -> None:
    print("## Time to equal error\n\nCost is relative variance times seconds; lower is better.")
    print("A speed-up counts only if the picture agrees and is not blurred.\n")
    names = [peer.name for peer in contest.peers]
    print_header(["group", "scene", "Balmer", *names, "speed-up", "agrees", "noise correlation"])
    speed_ups: dict[str, list[float | None]] = defaultdict(list)
    for scene in scenes:
        speed_ups[scene.group].append(_error_row(contest, scene))

    print()
    print_header(["group", "scenes that count", "geometric mean speed-up"])
    for group, values in speed_ups.items():
        counted = [value for value in values if value is not None]
        mean = ratio(geometric_mean(counted), 1) if counted else MISSING
        print_row([group, f"{len(counted)} of {len(values)}", mean])


def _error_row(contest: Contest, scene: Scene) -> float | None:
    """Prints the row, and returns our speed-up if it counts."""
    reference = scene.reference()
    ours, peers = contest.score(
        scene, lambda pair: cost(pair.first, pair.second, reference, pair.seconds)
    )
    costs = [scene.group, scene.name, figure(ours), *map(figure, peers)]
    if contest.ours is None:
        print_row([*costs, MISSING, MISSING, MISSING])
        return None

    pair = contest.runner.pair(contest.ours, scene)
    agrees = compare(pair.first, reference).within(scene.limits())
    correlation = neighbour_correlation(pair.first, pair.second, reference)
    sharp = correlation <= BLUR_LIMIT
    best_peer = min((peer for peer in peers if peer is not None), default=None)
    speed_up = best_peer / ours if best_peer and ours and agrees and sharp else None
    checks = ["yes" if agrees else "NO", f"{correlation:+.3f}" + ("" if sharp else " BLURRED")]
    print_row([*costs, ratio(speed_up, 1), *checks])
    return speed_up


def scaling(contest: Contest, scenes: Sequence[Scene]) -> None:
    print("## Two threads against one\n")
    print_header(["scene", "renderer", "spp", "1 thread, s", "2 threads, s", "speed-up"])
    for scene in scenes:
        for renderer in contest.renderers:
            if (option := renderer.threads_option) is None:
                continue
            spp = contest.runner.spp(renderer, scene)
            one, two = (
                contest.runner.seconds(renderer, scene, spp, options=[option, threads])
                for threads in ("1", "2")
            )
            times = [figure(one), figure(two), ratio(one, two)]
            print_row([scene.name, renderer.name, str(spp), *times])


def memory(contest: Contest, scenes: Sequence[Scene]) -> None:
    print("## Peak resident memory\n")
    print_header(["scene", "renderer", "spp", "MiB", f"MiB at {MEMORY_FACTOR}x spp", "growth"])
    for scene in scenes:
        for renderer in contest.renderers:
            if not renderer.can_render(scene):
                continue
            spp = renderer.nearest_spp(contest.runner.spp(renderer, scene) / MEMORY_FACTOR)
            few = contest.runner.mebibytes(renderer, scene, spp)
            many = contest.runner.mebibytes(renderer, scene, spp * MEMORY_FACTOR)
            sizes = [figure(few), figure(many), ratio(many, few)]
            print_row([scene.name, renderer.name, str(spp), *sizes])
