#include "frame_tracer.hpp"

#include <tbb/parallel_for.h>

#include "gpu/tracer.hpp"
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

gpu::Tracer::FrameYield trace_on_gpu(const Round& round, std::span<const PixelRegion> tiles,
                                     const TileEffort& effort) {
    std::vector<gpu::TilePlan> plans;
    std::uint64_t path_count = 0;
    for (std::size_t i = 0; i < tiles.size(); ++i) {
        const TileEffort::Share share = effort.share_of(i);
        plans.push_back(
            {path_count, tiles[i], share.first, share.count, share.weight_in(round.sample_count)});
        path_count += tiles[i].pixel_count() * share.count;
    }
    return round.gpu->finish_frame(round, plans, path_count);
}

/// Gives the camera paths' light to the tile, and the light paths' to the film. Returns the rays.
std::uint64_t take_tile(std::span<const gpu::PixelYield> found, Film& tile, Film& film) {
    std::uint64_t rays = 0;
    for (std::size_t i = 0; i < tile.region().pixel_count(); ++i) {
        const std::size_t pixel = film.region().index_of(tile.region().pixel_at(i));
        const gpu::PixelYield& yield = found[pixel];
        tile.add(i, yield.of_camera, yield.caustic_of_camera);
        film.add(pixel, yield.of_lights, yield.caustic_of_lights);
        rays += yield.rays;
    }
    return rays;
}

}  // namespace

FrameTracer::FrameTracer(const PixelRegion& region) : tiles_(tiles_of(region)), effort_(tiles_) {}

FrameTracer::Yield FrameTracer::trace(Round round, Film& film,
                                      const std::function<void(std::uint64_t)>& on_tile) {
    Yield whole;
    if (round.gpu != nullptr) round.gpu->begin_frame(round, film.region());
    whole.camera = light_pass_.trace_aimed(round, film);
    whole.guided = light_pass_.trace_guided(round, film, whole.leads);

    if (round.is_first_replicate)
        effort_.plan(round.moves_effort ? round.first_sample : 0, round.sample_count);
    const auto found =
        round.gpu != nullptr ? trace_on_gpu(round, tiles_, effort_) : gpu::Tracer::FrameYield{};
    whole.camera += found.counts;
    std::vector<Yield> parts(tiles_.size());
    const auto trace_part = [&](std::size_t index) {
        Film tile(tiles_[index]);
        Yield& part = parts[index];
        const TileEffort::Share share = effort_.share_of(index);
        if (round.gpu == nullptr) part.camera = trace_tile(round, share, tile, part.leads);
        const std::uint64_t rays =
            round.gpu == nullptr ? part.camera.rays : take_tile(found.pixels, tile, film);
        for (LedSplat& led : part.leads)
            led.splat.pixel = film.region().index_of(tile.region().pixel_at(led.splat.pixel));
        if (round.passes != nullptr) round.passes->count_paths(tile.region(), share.count);
        tile.count_samples(round.sample_count);
        film.merge(tile);
        effort_.learn(index, tile, film,
                      static_cast<double>(rays) /
                          static_cast<double>(tile.region().pixel_count() * share.count));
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
