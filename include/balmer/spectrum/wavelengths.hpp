#pragma once

#include <cstdint>
#include <span>

#include "balmer/math/vector.hpp"
#include "balmer/spectrum/spectrum.hpp"

namespace balmer {

// The sensor's range is cut into bins of equal probability: narrow where the scene's light is
// strong and visible, and of no width at a spectral line. Set s holds bins s, s + 64,
// s + 128 and so on, one to a lane. A path draws one set, so a spectrum stored as its mean over
// each bin is read with a single load, and no lamp's power is lost between samples.

inline constexpr int wavelength_set_count = 64;

/// The wavelengths that a path carries.
struct Wavelengths {
    Spectrum nm;
    /// For each lane, the probability that it is the hero, given the path so far. Dividing by
    /// densities averaged with these odds is the balance heuristic over lanes (Wilkie et al. 2014).
    Spectrum hero_odds;
    std::uint16_t set = 0;
    /// The lane that decides where the path goes when the lanes disagree.
    std::uint16_t hero = 0;
    /// How far through its bin each wavelength lies.
    float position = 0;

    /// Weighs the hero's lane so that it stands for all of them.
    Spectrum hero_alone() const { return Spectrum::only(hero, 1 / hero_odds[hero]); }
};

struct WavelengthSet {
    Spectrum start_nm, width_nm;
    /// Of drawing each lane's wavelength as the hero: per nm, or a mass for a line.
    Spectrum probability;
    /// What a unit of each lane adds to the sensor's three channels.
    Spectrum red, green, blue;

    Vec3f response(const Spectrum& value) const {
        return {dot(value, red), dot(value, green), dot(value, blue)};
    }
};

inline Wavelengths sample_wavelengths(std::span<const WavelengthSet> sets, Vec2f u) {
    const float scaled = u.x * wavelength_set_count;
    const int set = static_cast<int>(scaled);
    const float position = scaled - static_cast<float>(set);
    return {.nm = sets[set].start_nm + sets[set].width_nm * position,
            .hero_odds = 1.0F / wavelength_count,
            .set = static_cast<std::uint16_t>(set),
            .hero = static_cast<std::uint16_t>(u.y * wavelength_count),
            .position = position};
}

/// A spectrum stored as one row for each wavelength set.
struct BinnedSpectrum {
    std::uint32_t first_row = 0;

    const Spectrum& at(std::span<const Spectrum> rows, const Wavelengths& wavelengths) const {
        return rows[first_row + wavelengths.set];
    }
};

}  // namespace balmer
