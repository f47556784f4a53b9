#pragma once

#include <vector>

#include "light_tracer.hpp"

namespace balmer {

enum class PhotonPlace : std::uint8_t { on_surfaces, in_media };

/// A round's photons, and the storage behind their maps.
class PhotonStore {
public:
    /// What the aimed paths have left.
    std::vector<LightYield> yields;

    /// The width of a pixel where the typical photon lies. Zero if there are none.
    float typical_pixel_width(const Camera& camera, PhotonPlace place) const;

    /// It lasts until the next call for that place, and refers to the photons.
    PhotonMap map(PhotonPlace place, float radius);

private:
    using Runs = std::vector<std::span<const PlacedPhoton>>;

    struct Buckets {
        std::vector<PhotonMap::Entry> entries;
        std::vector<std::uint32_t> starts;

        PhotonMap fill(const Runs& runs, float radius);
    };

    Runs runs_at(PhotonPlace place) const;

    std::array<Buckets, 2> buckets_;
};

}  // namespace balmer
