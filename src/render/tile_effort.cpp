#include "tile_effort.hpp"

#include <algorithm>

#include "balmer/film/noise.hpp"

namespace balmer {
namespace {

double magnitude_of(Vec3d rgb) { return dot(abs(rgb), Vec3d{1, 1, 1}); }

}  // namespace

TileEffort::TileEffort(std::span<const PixelRegion> tiles) {
    for (const PixelRegion& region : tiles) tiles_.push_back({region.pixel_count()});
}

void TileEffort::plan(std::uint32_t first_sample, std::uint32_t sample_count) {
    std::vector<double> levels;
    double pixels = 0;
    double variance = 0;
    for (const Tile& tile : tiles_) {
        if (tile.brightness > 0) levels.push_back(tile.brightness);
        pixels += static_cast<double>(tile.pixel_count);
        variance += tile.variance() * static_cast<double>(tile.pixel_count);
    }
    if (!levels.empty()) least_brightness_ = darkness_floor(std::move(levels));

    // A tile that looks quiet may only have missed its rare, bright paths.
    const double doubt = 0.2 * variance / pixels;
    const auto merit = [&](const Tile& tile) {
        return std::sqrt((tile.variance() + doubt) / tile.cost);
    };
    double total = 0;
    for (const Tile& tile : tiles_) total += merit(tile) * static_cast<double>(tile.pixel_count);
    constexpr std::uint32_t fewest_trusted = 8;
    const bool is_even = first_sample < fewest_trusted || sample_count < 4 || !std::isnormal(total);
    for (Tile& tile : tiles_) {
        const double effort = is_even ? 1 : std::min(merit(tile) * pixels / total, 8.0);
        tile.share = {tile.share.first + tile.share.count,
                      std::max(static_cast<std::uint32_t>(std::lround(effort * sample_count)), 1U)};
    }
}

void TileEffort::learn(std::size_t index, const Film& found, const Film& frame,
                       double rays_per_path) {
    Tile& tile = tiles_[index];
    const PixelRegion& region = found.region();
    tile.before.resize(tile.pixel_count);
    // Brightness is taken over a few pixels, or one bright path would hide its own noise.
    constexpr std::size_t run = 8;
    double squares = 0;
    tile.brightness = 0;
    for (std::size_t first = 0; first < tile.pixel_count; first += run) {
        const std::size_t end = std::min(first + run, tile.pixel_count);
        double level = 0;
        double changes = 0;
        for (std::size_t i = first; i < end; ++i) {
            level += magnitude_of(frame.value(frame.region().index_of(region.pixel_at(i))));
            const auto now = static_cast<float>(magnitude_of(found.value(i)));
            changes += square<double>(now - std::exchange(tile.before[i], now));
        }
        tile.brightness += level / static_cast<double>(tile.pixel_count);
        if (level > 0)
            squares +=
                changes / square(level / static_cast<double>(end - first) + least_brightness_);
    }
    if (tile.count_before > 0) {
        const double paths = 1 / (1.0 / tile.count_before + 1.0 / tile.share.count);
        tile.variance_sum += square(paths) * squares / static_cast<double>(tile.pixel_count);
        tile.weight += paths;
    }
    tile.count_before = tile.share.count;
    // Starting a path costs about as much as a ray.
    tile.cost = 1 + rays_per_path;
}

}  // namespace balmer
