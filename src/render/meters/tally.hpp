#pragma once

#include "meter_scene.hpp"

namespace balmer {

/// Sums over all of a meter's samples.
struct Tally {
    /// Its value and error are left for the end.
    MeterReading sums;
    std::array<Vec3d, replicate_count> replicates;
    /// The part of the second channel that came from photons on surfaces, and through the head.
    double gathered = 0, through_head = 0;
    /// Of each replicate: those that are done, and those of the round at hand.
    std::uint32_t samples = 0, pending = 0;

    explicit Tally(std::size_t group_count) { sums.by_group.resize(group_count); }

    /// Gives what it added, or nothing if that is not finite.
    std::optional<Vec3d> add(const Contribution& light, std::span<const WavelengthSet> channels,
                             std::uint32_t replicate) {
        const Vec3d value = cast<double>(channels[light.wavelength_set].response(light.value));
        if (!std::isfinite(value.x + value.y + value.z)) return std::nullopt;
        sums.bins[light.wavelength_set] += light.value;
        sums.by_group[light.light_group] += value;
        replicates[replicate] += value;
        if (light.is_caustic) gathered += value.y;
        return value;
    }

    void merge(const Tally& other);
    Vec3d mean() const;
    Vec3d error() const;
    MeterReading reading() const;

    void transfer(Archive& archive) { archive(sums, replicates, gathered, through_head, samples); }
};

}  // namespace balmer
