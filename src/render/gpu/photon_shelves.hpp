#pragma once

#include "buffer.hpp"
#include "job.hpp"

namespace balmer::gpu {

/// The storage behind a `PhotonPile` and its map.
class PhotonShelves {
public:
    /// An empty pile, with room for at least this many.
    PhotonPile pile_for(std::size_t count);
    /// Says how many were put on it. Returns false if they did not all fit.
    bool hold(std::uint32_t count) { return (count_ = count) <= photons_.size(); }
    std::uint32_t count() const { return count_; }

    /// That which a share of the photons are nearer than, to within 2%. There must be some.
    float distance_below(double share);
    /// Its arrays are the GPU's.
    PhotonMap map(float radius);

private:
    Buffer<PlacedPhoton> photons_;
    std::uint32_t count_ = 0;
    Buffer<std::uint32_t> starts_, shelf_starts_, distance_counts_;
    Buffer<PhotonMap::Entry> entries_;
};

}  // namespace balmer::gpu
