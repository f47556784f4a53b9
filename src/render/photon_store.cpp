#include "photon_store.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace balmer {
namespace {

std::size_t photon_count(const PhotonStore::Runs& runs) {
    std::size_t count = 0;
    for (const auto& run : runs) count += run.size();
    return count;
}

}  // namespace

PhotonMap PhotonStore::build(const Runs& runs, float radius) {
    if (!(radius > 0)) return {};
    entries_.resize(photon_count(runs));
    const std::size_t bucket_count = std::bit_ceil(std::max<std::size_t>(entries_.size(), 8));
    const auto bucket_of = [&](const PlacedPhoton& placed) {
        return PhotonMap::bucket_of(PhotonMap::cell_of(placed.position, radius), bucket_count);
    };
    // A counting sort. Each bucket's end moves down to its start as it fills.
    starts_.assign(bucket_count + 1, 0);
    for (const auto& run : runs) {
        for (const PlacedPhoton& placed : run) ++starts_[bucket_of(placed)];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (const auto& run : runs) {
        for (const PlacedPhoton& placed : run)
            entries_[--starts_[bucket_of(placed)]] = {placed.position, &placed.photon};
    }
    return {entries_, starts_, radius};
}

float typical_pixel_width(const PhotonStore::Runs& runs, const Camera& camera) {
    const std::size_t stride = photon_count(runs) / 1024 + 1;
    std::vector<float> distances;
    for (const auto& run : runs) {
        for (std::size_t i = 0; i < run.size(); i += stride)
            distances.push_back(length(run[i].position));
    }
    if (distances.empty()) return 0;
    // The lower quartile leans to the photons near the camera, whose detail shows most.
    const auto typical = distances.begin() + std::ssize(distances) / 4;
    std::nth_element(distances.begin(), typical, distances.end());
    return std::sqrt(camera.footprint(*typical));
}

}  // namespace balmer
