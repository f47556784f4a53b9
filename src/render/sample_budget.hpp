#pragma once

#include <vector>

#include "balmer/film/film.hpp"

namespace balmer {

/// Shares each round's camera paths among the pixels, so that noise falls fastest relative to
/// brightness. A pixel's share follows from its neighbours' samples and never from its own, since a
/// mean over a count that the same samples chose would be biased.
class SampleBudget {
public:
    explicit SampleBudget(const PixelRegion& region);

    /// Notes how a tile's new samples differ from those before. Call it before they are merged.
    /// Threads may note disjoint tiles at once.
    void observe(const Film& frame, const Film& tile, double rays_per_path);

    /// Works out new shares, if enough has been seen since the last time.
    void revise(const Film& frame, std::uint32_t samples_done);

    /// The paths for one of the frame's pixels, in a round that has `count` for each on average.
    std::uint32_t samples_for(std::size_t pixel, std::uint32_t first_sample,
                              std::uint32_t count) const;

    /// That of one sample, relative to its pixel's brightness.
    float typical_deviation() const { return typical_deviation_; }

private:
    struct Record {
        /// The sum of estimates of one sample's variance, and how many there are.
        float variance = 0, estimates = 0;
        float cost = 1;
        float share = 1;
    };

    struct Noise {
        float deviation = 0, cost = 1;
    };

    Noise noise_round(Vec2i pixel, const std::vector<float>& levels, float floor) const;

    PixelRegion region_;
    std::vector<Record> records_;
    std::uint32_t next_revision_ = 6;
    float typical_deviation_ = 1;
};

}  // namespace balmer
