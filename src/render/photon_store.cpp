#include "photon_store.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

#include <tbb/parallel_for.h>

#include "balmer/support/quantiles.hpp"

namespace balmer {
namespace {

constexpr std::size_t shelf_count = 256;

std::size_t photon_count(std::span<const std::span<const PlacedPhoton>> runs) {
    std::size_t count = 0;
    for (const auto& run : runs) count += run.size();
    return count;
}

}  // namespace

PhotonMap PhotonStore::Buckets::fill(const Runs& runs, float radius) {
    entries.resize(photon_count(runs));
    const std::size_t bucket_count = std::bit_ceil(std::max(entries.size(), shelf_count));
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
            entries[places[run][bucket_of(placed.position) >> shelf_bits]++] = {placed.position,
                                                                                &placed.photon};
    });
    starts.resize(bucket_count + 1);
    starts.back() = shelf_starts.back();
    tbb::parallel_for(std::size_t{0}, shelf_count, [&](std::size_t shelf) {
        const std::vector<PhotonMap::Entry> dealt(entries.begin() + shelf_starts[shelf],
                                                  entries.begin() + shelf_starts[shelf + 1]);
        const auto own =
            std::span(starts).subspan(shelf << shelf_bits, std::size_t{1} << shelf_bits);
        std::ranges::fill(own, 0);
        own.front() = shelf_starts[shelf];
        for (const PhotonMap::Entry& entry : dealt) ++starts[bucket_of(entry.position)];
        // Each bucket's end moves down to its start as it fills.
        std::partial_sum(own.begin(), own.end(), own.begin());
        for (const PhotonMap::Entry& entry : dealt)
            entries[--starts[bucket_of(entry.position)]] = entry;
    });
    return {entries, starts, radius};
}

PhotonStore::Runs PhotonStore::runs_at(PhotonPlace place) const {
    Runs runs;
    for (const LightYield& yield : yields)
        runs.emplace_back(place == PhotonPlace::in_media ? yield.in_media : yield.on_surfaces);
    return runs;
}

PhotonMap PhotonStore::map(PhotonPlace place, float radius) {
    if (!(radius > 0)) return {};
    return buckets_[std::to_underlying(place)].fill(runs_at(place), radius);
}

float PhotonStore::typical_pixel_width(const Camera& camera, PhotonPlace place) const {
    // The lower quartile leans to the photons near the camera, whose detail shows most.
    constexpr double nearer = 0.25;
    const Runs runs = runs_at(place);
    const std::size_t stride = photon_count(runs) / 1024 + 1;
    std::vector<float> distances;
    for (const auto& run : runs) {
        for (std::size_t i = 0; i < run.size(); i += stride)
            distances.push_back(length(run[i].position));
    }
    return distances.empty() ? 0
                             : std::sqrt(camera.footprint(quantile(std::move(distances), nearer)));
}

}  // namespace balmer
