#pragma once

#include "selection.hpp"

namespace balmer::import::scene_file {

/// Where a drawing shows one luminaire.
struct Fitting {
    /// From the middle of its box, with +z against the way that it shines and +x along its length.
    Transformd world_from_fitting;
    double height = 0;
};

/// One for each set of touching surfaces within an object. A flat one that is not level shines from
/// its face, and any other straight down.
std::vector<Fitting> find_fittings(const Selection& selection, const Transformd& upright);

}  // namespace balmer::import::scene_file
