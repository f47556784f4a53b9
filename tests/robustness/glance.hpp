#pragma once

#include <cstdint>
#include <vector>

#include "formats.hpp"

namespace balmer::test {

/// A scene rendered in a few pixels.
struct Glance {
    std::vector<Vec3f> pixels;
    std::uint64_t discarded = 0;
};

Glance glance_at(model::Scene scene);

/// Numbers that would differ if the file had been read differently.
std::vector<double> figures_of(const Contents& contents);

}  // namespace balmer::test
