#pragma once

#include <vector>

#include "balmer/film/film.hpp"

namespace balmer {

/// Moves camera paths from quiet or costly tiles to noisy or cheap ones. A tile's paths are weighed
/// so that each round counts for the same whatever their number. Since that number is settled
/// before the round, the picture stays unbiased.
class TileEffort {
public:
    explicit TileEffort(std::span<const PixelRegion> tiles);

    /// Each pixel's paths in this round.
    struct Share {
        std::uint32_t first = 0, count = 0;

        /// How many of the round's samples a path stands for.
        float weight_in(std::uint32_t sample_count) const {
            return static_cast<float>(sample_count) / static_cast<float>(count);
        }
    };

    /// Shares out a round of this many samples for the average pixel.
    void plan(std::uint32_t first_sample, std::uint32_t sample_count);
    Share share_of(std::size_t tile) const { return tiles_[tile].share; }

    /// Learns from what a tile's paths found, which `frame` has already. Threads may do this for
    /// different tiles at once.
    void learn(std::size_t index, const Film& found, const Film& frame, double rays_per_path);

    void transfer(Archive& archive) { archive(tiles_, least_brightness_); }

private:
    struct Tile {
        std::size_t pixel_count = 0;
        Share share;
        /// What the round before found, and with how many paths.
        std::vector<float> before;
        std::uint32_t count_before = 0;
        /// Estimates of one path's relative variance, each times its weight.
        double variance_sum = 0, weight = 0;
        double brightness = 0, cost = 1;

        double variance() const { return weight > 0 ? variance_sum / weight : 0; }

        void transfer(Archive& archive) {
            archive.growing(before, pixel_count);
            archive(share, count_before, variance_sum, weight, brightness, cost);
        }
    };

    std::vector<Tile> tiles_;
    /// Noise in pixels darker than this is judged as if they were this bright.
    double least_brightness_ = 0;
};

}  // namespace balmer
