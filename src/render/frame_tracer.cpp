#include "frame_tracer.hpp"

#include <tbb/parallel_for.h>

#include "tile_tracer.hpp"

namespace balmer {
namespace {

std::vector<PixelRegion> tiles_of(const PixelRegion& region) {
    std::vector<PixelRegion> tiles;
    // Large tiles keep batches full, but there must be enough of them for many cores.
    int side = 32;
    while (side > 8 && region.pixel_count() < 128UL * side * side) side /= 2;
    for (int y = 0; y < region.size.y; y += side) {
        for (int x = 0; x < region.size.x; x += side) {
            tiles.push_back(
                {region.origin + Vec2i{x, y},
                 {std::min(side, region.size.x - x), std::min(side, region.size.y - y)}});
        }
    }
    return tiles;
}

}  // namespace

FrameTracer::FrameTracer(const PixelRegion& region) : tiles_(tiles_of(region)), effort_(tiles_) {}

FrameTracer::Yield FrameTracer::trace(Round round, Film& film,
                                      const std::function<void(std::uint64_t)>& on_tile) {
    Yield whole;
    whole.camera = light_pass_.trace_aimed(round, film);
    whole.guided = light_pass_.trace_guided(round, film, whole.leads);

    if (round.is_first_replicate)
        effort_.plan(round.moves_effort ? round.first_sample : 0, round.sample_count);
    std::vector<Yield> parts(tiles_.size());
    const auto trace_part = [&](std::size_t index) {
        Film tile(tiles_[index]);
        Yield& part = parts[index];
        const TileEffort::Share share = effort_.share_of(index);
        part.camera = trace_tile(round, share, tile, part.leads);
        for (LedSplat& led : part.leads)
            led.splat.pixel = film.region().index_of(tile.region().pixel_at(led.splat.pixel));
        if (round.passes != nullptr) round.passes->count_paths(tile.region(), share.count);
        tile.count_samples(round.sample_count);
        film.merge(tile);
        effort_.learn(
            index, tile, film,
            static_cast<double>(part.camera.rays) / static_cast<double>(part.camera.paths));
        on_tile(tile.region().pixel_count() * round.sample_count);
    };
    tbb::parallel_for(std::size_t{0}, tiles_.size(), trace_part, tbb::simple_partitioner());
    for (const Yield& part : parts) {
        whole.camera += part.camera;
        whole.leads.insert(whole.leads.end(), part.leads.begin(), part.leads.end());
    }
    return whole;
}

}  // namespace balmer
