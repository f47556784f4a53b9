#pragma once

#include <vector>

#include "balmer/model/luminaire.hpp"

namespace balmer::import::photometry {

/// Intensities as a file lists them.
struct StoredTable {
    /// One for each plane.
    std::vector<float> horizontal;
    std::vector<float> vertical;
    std::vector<float> values;
};

/// The planes in which a table of C-planes is to be mirrored.
struct Mirrors {
    bool c0_c180 = false, c90_c270 = false;
};

/// Sets the photometry's table from planes of C and gamma.
void unfold(const StoredTable& stored, Mirrors mirrors, model::Photometry& photometry);

/// In both, V rises towards C0 and H towards C270. H is the longitude in A and the latitude in B.
enum class AxisSystem : std::uint8_t { a, b };

/// Sets the photometry's table from at least two planes of a floodlight's or a headlamp's angles.
/// Horizontal angles that start at zero are mirrored.
void resample(const StoredTable& stored, AxisSystem system, model::Photometry& photometry);

}  // namespace balmer::import::photometry
