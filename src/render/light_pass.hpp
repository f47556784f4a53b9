#pragma once

#include "photon_store.hpp"

namespace balmer {

/// The light paths of each round: how many, their splats, and the photon maps that they leave.
class LightPass {
public:
    /// Rounds with light paths are kept this short, since each camera path meets all of a round's
    /// photons.
    static constexpr std::uint32_t most_samples = 8;

    /// The most samples per pixel whose photons fit in memory at once.
    static std::uint32_t largest_round(std::size_t pixel_count);

    /// Adds to the film, and fills in the round's `caustics`, which last until the next call.
    RenderCounts run(Round& round, Film& film);

private:
    std::uint32_t paths_per_sample(const Round& round, const Film& film) const;
    PhotonMap map_of(std::vector<PlacedPhoton> LightYield::*photons, PhotonStore& store,
                     const Round& round, float radius_pixels);

    std::uint64_t paths_traced_ = 0;
    std::vector<LightYield> yields_;
    PhotonStore on_surfaces_, in_media_;
};

}  // namespace balmer
