#pragma once

#include "balmer/model/luminaire.hpp"

namespace balmer::import::photometry {

/// In metres. A smaller size counts as none.
inline constexpr double smallest_size = 1e-4, largest_size = 1000;

// These fill in all but the file's name, which is there already.
void read_ies(model::Photometry& photometry);
void read_eulumdat(model::Photometry& photometry);

}  // namespace balmer::import::photometry
