#include "balmer/film/noise.hpp"

#include <algorithm>
#include <numeric>

#include <tbb/parallel_for.h>

#include "balmer/film/layers.hpp"
#include "balmer/spectrum/cie.hpp"
#include "balmer/support/quantiles.hpp"

namespace balmer {
namespace {

std::vector<float> levels_of(const Film& film) {
    std::vector<float> levels(film.region().pixel_count());
    tbb::parallel_for(std::size_t{0}, levels.size(), [&](std::size_t i) {
        levels[i] = static_cast<float>(dot(abs(film.value(i)), {1, 1, 1}) / 3);
    });
    return levels;
}

float mean_round(const std::vector<float>& values, Vec2i size, Vec2i pixel) {
    float total = 0;
    for (int y = pixel.y - 1; y <= pixel.y + 1; ++y) {
        for (int x = pixel.x - 1; x <= pixel.x + 1; ++x) {
            total += values[static_cast<std::size_t>(std::clamp(y, 0, size.y - 1)) * size.x +
                            std::clamp(x, 0, size.x - 1)];
        }
    }
    return total / 9;
}

/// Never zero.
float floor_of_pixels(const std::vector<float>& levels) {
    std::vector<double> some;
    for (std::size_t i = 0; i < levels.size(); i += levels.size() / 8192 * 2 + 1)
        some.push_back(levels[i]);
    // Where most of the picture is black, its mean stands in.
    const double mean =
        std::accumulate(levels.begin(), levels.end(), 0.0) / static_cast<double>(levels.size());
    return std::max(static_cast<float>(std::max(darkness_floor(std::move(some)), mean / 1000)),
                    std::numeric_limits<float>::min());
}

}  // namespace

double darkness_floor(std::vector<double> levels) { return quantile(std::move(levels), 0.5) / 10; }

std::vector<float> brightness_round_pixels(const Film& film) {
    const PixelRegion& region = film.region();
    std::vector<float> levels = levels_of(film);
    for (int pass = 0; pass < 2; ++pass) {
        const std::vector<float> sharper = levels;
        for (std::size_t i = 0; i < levels.size(); ++i)
            levels[i] = mean_round(sharper, region.size, region.pixel_at(i) - region.origin);
    }
    const float floor = floor_of_pixels(levels);
    for (float& level : levels) level += floor;
    return levels;
}

image::Layer variance_layer(const Film& first, const Film& second) {
    return layer_of("variance", image::LayerKind::data, "V", first.region().pixel_count(),
                    [&](std::size_t i) {
                        const Vec3d error = (first.value(i) - second.value(i)) / 2;
                        return std::array{std::min(square(xyz_from_rec709.vector(error).y),
                                                   double{std::numeric_limits<float>::max()})};
                    });
}

double relative_noise(const Film& first, const Film& second) {
    const PixelRegion& region = first.region();
    const std::vector<float> levels = levels_of(first);
    const std::vector<float> other_levels = levels_of(second);
    const float floor = std::max(floor_of_pixels(levels), floor_of_pixels(other_levels));
    std::vector<float> errors(levels.size());
    tbb::parallel_for(std::size_t{0}, errors.size(), [&](std::size_t i) {
        // The darker half gives the brightness, or a firefly would excuse itself.
        const Vec2i pixel = region.pixel_at(i) - region.origin;
        const double level = floor + std::min(mean_round(levels, region.size, pixel),
                                              mean_round(other_levels, region.size, pixel));
        // The mean's error is half the difference.
        errors[i] = static_cast<float>(
            length_squared((first.value(i) - second.value(i)) / (2 * level)) / 3);
    });
    const std::size_t count = errors.size(), worst = count / 1000;
    return std::sqrt(trimmed_sum(std::move(errors), worst) / static_cast<double>(count - worst));
}

}  // namespace balmer
