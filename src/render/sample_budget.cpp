#include "sample_budget.hpp"

#include <algorithm>
#include <numeric>

#include <tbb/parallel_for.h>

#include "balmer/film/noise.hpp"

namespace balmer {
namespace {

/// Keeps a pixel in view whose rare, bright paths have not turned up yet, and stops a few fireflies
/// from taking everything.
constexpr float least_share = 0.2F;
constexpr float most_share = 8;

double mean_of(const std::vector<float>& values) {
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

}  // namespace

SampleBudget::SampleBudget(const PixelRegion& region)
    : region_(region), records_(region.pixel_count()) {}

/// Comparing whole rounds, not single samples, gives credit for stratification.
void SampleBudget::observe(const Film& frame, const Film& tile, double rays_per_path) {
    for (std::size_t i = 0; i < tile.region().pixel_count(); ++i) {
        const std::size_t pixel = region_.index_of(tile.region().pixel_at(i));
        const Film::Sum& before = frame.from_camera(pixel);
        const Film::Sum& added = tile.from_camera(i);
        if (before.samples == 0 || added.samples == 0) continue;
        const Vec3d change = added.rgb / added.samples - before.rgb / before.samples;
        Record& record = records_[pixel];
        record.variance += static_cast<float>(length_squared(change) /
                                              (1.0 / added.samples + 1.0 / before.samples));
        record.estimates += 1;
        record.cost = static_cast<float>(rays_per_path + 1);
    }
}

SampleBudget::Noise SampleBudget::noise_round(Vec2i pixel, const std::vector<float>& levels,
                                              float floor) const {
    float variance = 0;
    float estimates = 0;
    float cost = 0;
    for (int y = std::max(pixel.y - 2, 0); y <= std::min(pixel.y + 2, region_.size.y - 1); ++y) {
        for (int x = std::max(pixel.x - 2, 0); x <= std::min(pixel.x + 2, region_.size.x - 1);
             ++x) {
            const int distance_squared = square(x - pixel.x) + square(y - pixel.y);
            if (distance_squared == 0) continue;
            const std::size_t index = static_cast<std::size_t>(y) * region_.size.x + x;
            const Record& record = records_[index];
            const float weight = 1.0F / distance_squared;
            variance +=
                weight * 3 * (record.variance / (levels[index] + floor)) / (levels[index] + floor);
            estimates += weight * record.estimates;
            cost += weight * record.estimates * record.cost;
        }
    }
    if (!(estimates > 0 && variance < infinity)) return {};
    return {std::sqrt(variance / estimates), cost / estimates};
}

void SampleBudget::revise(const Film& frame, std::uint32_t samples_done) {
    if (samples_done < next_revision_) return;
    next_revision_ = samples_done + samples_done / 3;
    std::vector<float> levels(records_.size());
    tbb::parallel_for(std::size_t{0}, levels.size(), [&](std::size_t i) {
        levels[i] = static_cast<float>(dot(abs(frame.value(i)), {1, 1, 1}));
    });
    const float floor = darkness_floor(levels);
    std::vector<float> deviations(records_.size());
    std::vector<float> needs(records_.size());
    tbb::parallel_for(std::size_t{0}, needs.size(), [&](std::size_t i) {
        const Noise noise = noise_round(region_.pixel_at(i) - region_.origin, levels, floor);
        deviations[i] = noise.deviation;
        // The best count goes as the deviation over the root of the cost. The estimate is itself
        // noisy, so it is followed only most of the way.
        needs[i] = std::pow(noise.deviation / std::sqrt(noise.cost), 0.8F);
    });
    typical_deviation_ = static_cast<float>(mean_of(deviations));
    const auto mean_need = static_cast<float>(mean_of(needs));
    if (!(mean_need > 0)) return;
    for (float& need : needs) need = std::clamp(need / mean_need, least_share, most_share);
    const auto scale = static_cast<float>(1 / mean_of(needs));
    for (std::size_t i = 0; i < needs.size(); ++i) records_[i].share = needs[i] * scale;
}

std::uint32_t SampleBudget::samples_for(std::size_t pixel, std::uint32_t first_sample,
                                        std::uint32_t count) const {
    // Each pixel carries its fraction of a path over from round to round.
    const double share = records_[pixel].share;
    const double phase = unit_float(hash(pixel));
    return static_cast<std::uint32_t>(std::floor(share * (first_sample + count) + phase) -
                                      std::floor(share * first_sample + phase));
}

}  // namespace balmer
