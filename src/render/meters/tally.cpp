#include "tally.hpp"

#include <numeric>

namespace balmer {

void Tally::merge(const Tally& other) {
    for (int set = 0; set < wavelength_set_count; ++set) sums.bins[set] += other.sums.bins[set];
    for (std::size_t i = 0; i < sums.by_group.size(); ++i)
        sums.by_group[i] += other.sums.by_group[i];
    for (std::uint32_t i = 0; i < replicate_count; ++i) replicates[i] += other.replicates[i];
    gathered += other.gathered;
}

Vec3d Tally::mean() const {
    return std::accumulate(replicates.begin(), replicates.end(), Vec3d{}) /
           (static_cast<double>(samples) * replicate_count);
}

Vec3d Tally::error() const {
    // Half of the 97.5% point of Student's t, and more because a meter is likelier to stop when its
    // spread happens to be low. Without that, two errors held 93% of readings in a daylit room.
    static_assert(replicate_count == 16);
    constexpr double widening = 2.1314 / 2 * 1.05;
    const Vec3d centre = mean();
    Vec3d squares;
    for (const Vec3d& sum : replicates) squares += square(sum / samples - centre);
    const Vec3d variance = squares / (replicate_count * (replicate_count - 1));
    return Vec3d{std::sqrt(variance.x), std::sqrt(variance.y), std::sqrt(variance.z)} * widening;
}

MeterReading Tally::reading() const {
    const double count = static_cast<double>(samples) * replicate_count;
    MeterReading reading = sums;
    reading.value = mean();
    reading.error = error();
    for (Vec3d& group : reading.by_group) group = group / count;
    for (Spectrum& bins : reading.bins) bins *= static_cast<float>(1 / (count * wavelength_count));
    return reading;
}

}  // namespace balmer
