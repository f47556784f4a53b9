#include "photon_shelves.hpp"

#include <numeric>

namespace balmer::gpu {

PhotonPile PhotonShelves::pile_for(std::size_t count) {
    // The margin spares most rounds a second try.
    if (count > photons_.size()) photons_.resize(count + count / 4);
    return {photons_.data(), static_cast<std::uint32_t>(photons_.size())};
}

float PhotonShelves::distance_below(double share) {
    Job job{.sorted = {.photons = photons_.data(),
                       .distance_counts = distance_counts_.zeros(1 << PhotonPile::distance_bits)}};
    Card::shared().launch("count_distances", count_, job);
    std::vector<std::uint32_t> counts = distance_counts_.read();
    std::partial_sum(counts.begin(), counts.end(), counts.begin());
    const std::uint32_t bin =
        std::ranges::upper_bound(counts, static_cast<std::uint32_t>(share * count_)) -
        counts.begin();
    return std::bit_cast<float>((2 * bin + 1) << (31 - PhotonPile::distance_bits));
}

PhotonMap PhotonShelves::map(float radius) {
    const std::uint32_t bucket_count =
        std::bit_ceil(std::max(count_, PhotonPile::buckets_per_shelf));
    const std::uint32_t shelf_count = bucket_count / PhotonPile::buckets_per_shelf;
    // Room for a full pile spares later rounds an allocation.
    entries_.resize(photons_.size());
    Job job{.sorted = {.photons = photons_.data(),
                       .radius = radius,
                       .bucket_count = bucket_count,
                       .starts = starts_.zeros(bucket_count + 1) + 1,
                       .shelf_starts = shelf_starts_.resize(shelf_count),
                       .entries = entries_.resize(count_)}};
    const Card& card = Card::shared();
    card.launch("count_photons", count_, job);
    card.launch("count_shelves", shelf_count, job);
    std::vector<std::uint32_t> shelves = shelf_starts_.read();
    std::exclusive_scan(shelves.begin(), shelves.end(), shelves.begin(), 0U);
    shelf_starts_.assign(shelves);
    card.launch("start_shelves", shelf_count, job);
    card.launch("file_photons", count_, job);
    return {entries_.view(), starts_.view(), radius};
}

}  // namespace balmer::gpu
