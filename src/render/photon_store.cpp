#include "photon_store.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

#include <tbb/parallel_for.h>

namespace balmer {
namespace {

constexpr std::size_t shelf_count = 256;

std::size_t photon_count(const PhotonStore::Runs& runs) {
    std::size_t count = 0;
    for (const auto& run : runs) count += run.size();
    return count;
}

}  // namespace

PhotonMap PhotonStore::build(const Runs& runs, float radius) {
    if (!(radius > 0)) return {};
    entries_.resize(photon_count(runs));
    const std::size_t bucket_count = std::bit_ceil(std::max(entries_.size(), shelf_count));
    const int shelf_bits = std::countr_zero(bucket_count / shelf_count);
    const auto bucket_of = [&](Vec3f position) {
        return PhotonMap::bucket_of(PhotonMap::cell_of(position, radius), bucket_count);
    };

    // Two counting sorts, so that threads share the work and the order is fixed: each run deals its
    // photons onto shelves of buckets, and then each shelf is sorted alone.
    std::vector<std::array<std::uint32_t, shelf_count>> places(runs.size());
    tbb::parallel_for(std::size_t{0}, runs.size(), [&](std::size_t run) {
        for (const PlacedPhoton& placed : runs[run])
            ++places[run][bucket_of(placed.position) >> shelf_bits];
    });
    std::array<std::uint32_t, shelf_count + 1> shelf_starts{};
    for (std::uint32_t shelf = 0, next = 0; shelf < shelf_count; shelf_starts[++shelf] = next) {
        for (auto& own : places) next += std::exchange(own[shelf], next);
    }
    tbb::parallel_for(std::size_t{0}, runs.size(), [&](std::size_t run) {
        for (const PlacedPhoton& placed : runs[run])
            entries_[places[run][bucket_of(placed.position) >> shelf_bits]++] = {placed.position,
                                                                                 &placed.photon};
    });
    starts_.resize(bucket_count + 1);
    starts_.back() = shelf_starts.back();
    tbb::parallel_for(std::size_t{0}, shelf_count, [&](std::size_t shelf) {
        const std::vector<PhotonMap::Entry> dealt(entries_.begin() + shelf_starts[shelf],
                                                  entries_.begin() + shelf_starts[shelf + 1]);
        const auto own =
            std::span(starts_).subspan(shelf << shelf_bits, std::size_t{1} << shelf_bits);
        std::ranges::fill(own, 0);
        own.front() = shelf_starts[shelf];
        for (const PhotonMap::Entry& entry : dealt) ++starts_[bucket_of(entry.position)];
        // Each bucket's end moves down to its start as it fills.
        std::partial_sum(own.begin(), own.end(), own.begin());
        for (const PhotonMap::Entry& entry : dealt)
            entries_[--starts_[bucket_of(entry.position)]] = entry;
    });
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
