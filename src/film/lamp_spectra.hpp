#pragma once

#include "balmer/film/band_table.hpp"
#include "balmer/scene/scene.hpp"

namespace balmer {

/// For each layer of light groups, the emission that all of its lamps share but for their strength,
/// if there is one.
std::vector<std::optional<Emission>> shared_emissions(const Scene& scene,
                                                      std::span<const std::uint32_t> layer_of_group,
                                                      std::size_t layer_count);

/// In W/nm for each lumen. Empty if the eye sees none of it.
std::vector<double> bands_per_lumen(const Emission& emission, const Scene& scene,
                                    const BandTable& table, int band_count);

}  // namespace balmer
