#pragma once

#include "photon_store.hpp"

namespace balmer {

/// The light paths of each round: how many, their splats, and the photon maps that they leave.
class LightPass {
public:
    LightPass(const Scene& scene, std::size_t pixel_count, double unaimed_per_pixel);

    bool is_needed() const { return has_caustics_ || unaimed_per_sample_ > 0; }

    /// The most samples per pixel that a round may have.
    std::uint32_t largest_round() const;

    /// Adds to the film, and fills in the round's `light_paths`, which last until the next call.
    RenderCounts run(Round& round, Film& film);

private:
    std::uint32_t per_sample(double per_pixel) const;
    std::uint32_t aimed_per_sample(const Round& round, const Film& film) const;
    PhotonMap map_of(std::vector<PlacedPhoton> LightYield::*photons, PhotonStore& store,
                     const Round& round, float radius_pixels);

    bool has_caustics_;
    std::size_t pixel_count_;
    std::uint32_t unaimed_per_sample_;
    std::uint64_t aimed_traced_ = 0, unaimed_traced_ = 0;
    std::vector<LightYield> yields_;
    PhotonStore on_surfaces_, in_media_;
};

}  // namespace balmer
