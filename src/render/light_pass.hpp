#pragma once

#include "photon_store.hpp"

namespace balmer {

/// The light paths of each round: how many, their splats, and the photon maps that they leave.
class LightPass {
public:
    /// The most samples per pixel that a round may have.
    static std::uint32_t largest_round(const Scene& scene, std::size_t pixel_count);

    /// Adds to the film, and completes the round's `light_paths`, which last until the next call.
    RenderCounts trace_aimed(Round& round, Film& film);

    /// Adds to the film and to `leads`, and sets the round's count of guided paths.
    RenderCounts trace_guided(Round& round, Film& film, std::vector<LedSplat>& leads);

    void transfer(Archive& archive) { archive(aimed_traced_, guided_traced_); }

private:
    PhotonMap map_of(PhotonPlace place, const Round& round, float radius_pixels);

    std::uint64_t aimed_traced_ = 0, guided_traced_ = 0;
    PhotonStore photons_;
};

}  // namespace balmer
