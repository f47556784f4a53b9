#pragma once

#include <vector>

#include "light_tracer.hpp"

namespace balmer {

/// The storage behind a `PhotonMap`, kept from round to round.
class PhotonStore {
public:
    using Runs = std::vector<std::span<const PlacedPhoton>>;

    /// The map lasts until the next call, and refers to the runs' photons.
    PhotonMap build(const Runs& runs, float radius);

private:
    std::vector<PhotonMap::Entry> entries_;
    std::vector<std::uint32_t> starts_;
};

/// The width of a pixel where the typical photon lies. Zero if there are none.
float typical_pixel_width(const PhotonStore::Runs& runs, const Camera& camera);

}  // namespace balmer
