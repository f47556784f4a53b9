#pragma once

#include "queueing.hpp"

namespace balmer::gpu {

// A counting sort of a pile's photons into the buckets of its map, for one thread.

inline std::uint32_t& count_for(const PhotonPile& pile, std::uint32_t photon) {
    return pile.starts[PhotonMap::bucket_of(
        PhotonMap::cell_of(pile.photons[photon].position, pile.radius), pile.bucket_count)];
}

inline std::span<std::uint32_t> shelf_of(const PhotonPile& pile, std::size_t shelf) {
    return {pile.starts + shelf * PhotonPile::buckets_per_shelf, PhotonPile::buckets_per_shelf};
}

inline void count_distance(const Job& job, std::uint32_t photon) {
    const PhotonPile& pile = job.sorted;
    const auto bits = std::bit_cast<std::uint32_t>(length(pile.photons[photon].position));
    take_number(pile.distance_counts[bits >> (32 - PhotonPile::distance_bits)]);
}

inline void count_photon(const Job& job, std::uint32_t photon) {
    add_to(count_for(job.sorted, photon), 1);
}

/// The host then turns the shelves' counts into their starts.
inline void count_shelf(const Job& job, std::uint32_t shelf) {
    const PhotonPile& pile = job.sorted;
    std::uint32_t total = 0;
    for (const std::uint32_t count : shelf_of(pile, shelf)) total += count;
    pile.shelf_starts[shelf] = total;
}

inline void start_shelf(const Job& job, std::uint32_t shelf) {
    const PhotonPile& pile = job.sorted;
    std::uint32_t next = pile.shelf_starts[shelf];
    for (std::uint32_t& count : shelf_of(pile, shelf)) next += std::exchange(count, next);
}

/// Each bucket's start moves up to its end as it fills, so the map's begin one place earlier.
inline void file_photon(const Job& job, std::uint32_t photon) {
    const PhotonPile& pile = job.sorted;
    const PlacedPhoton& placed = pile.photons[photon];
    pile.entries[take_number(count_for(pile, photon))] = {placed.position, &placed.photon};
}

}  // namespace balmer::gpu
