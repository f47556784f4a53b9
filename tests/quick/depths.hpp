#pragma once

#include "balmer/quick/raster.hpp"

namespace balmer::test {

/// The share of pixels at which both see nothing, or distances within 0.01% of each other.
inline double depth_agreement(const quick::RasterImage& a, const quick::RasterImage& b) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < a.distances.size(); ++i) {
        const auto [near, far] = std::minmax(a.distances[i], b.distances[i]);
        count += far <= near * 1.0001F ? 1 : 0;
    }
    return static_cast<double>(count) / static_cast<double>(a.distances.size());
}

}  // namespace balmer::test
