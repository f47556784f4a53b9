#include "frame_tracer.hpp"

#include <tbb/parallel_for.h>

#include "tile_tracer.hpp"

namespace balmer {

FrameTracer::FrameTracer(const PixelRegion& region) {
    // Large tiles keep batches full, but there must be enough of them for many cores.
    int side = 32;
    while (side > 8 && region.pixel_count() < 128UL * side * side) side /= 2;
    for (int y = 0; y < region.size.y; y += side) {
        for (int x = 0; x < region.size.x; x += side) {
            tiles_.push_back(
                {region.origin + Vec2i{x, y},
                 {std::min(side, region.size.x - x), std::min(side, region.size.y - y)}});
        }
    }
}

FrameTracer::Yield FrameTracer::trace(Round round, Film& film,
                                      const std::function<void(std::uint64_t)>& on_tile) {
    Yield whole;
    whole.camera = light_pass_.trace_aimed(round, film);
    whole.guided = light_pass_.trace_guided(round, film, whole.leads);

    std::vector<Yield> parts(tiles_.size());
    const auto trace_part = [&](std::size_t index) {
        Film tile(tiles_[index]);
        Yield& part = parts[index];
        part.camera = trace_tile(round, tile, part.leads);
        for (LedSplat& led : part.leads)
            led.splat.pixel = film.region().index_of(tile.region().pixel_at(led.splat.pixel));
        film.merge(tile);
        on_tile(part.camera.paths);
    };
    tbb::parallel_for(std::size_t{0}, tiles_.size(), trace_part, tbb::simple_partitioner());
    for (const Yield& part : parts) {
        whole.camera += part.camera;
        whole.leads.insert(whole.leads.end(), part.leads.begin(), part.leads.end());
    }
    return whole;
}

}  // namespace balmer
