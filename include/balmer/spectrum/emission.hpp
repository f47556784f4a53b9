#pragma once

#include <cstdint>

#include "balmer/spectrum/sigmoid.hpp"
#include "balmer/spectrum/wavelengths.hpp"

namespace balmer {

/// What a source gives off: per nm in ordinary lanes, and in total in the lane of a line. Its unit
/// is that of the source, such as W/(m² sr) for a surface.
struct Emission {
    BinnedSpectrum spectrum;
    /// Holds the strength, and the colour of an RGB source, so that many sources share rows.
    Sigmoid tint;
    std::uint16_t light_group = 0;

    Spectrum at(std::span<const Spectrum> rows, const Wavelengths& wavelengths) const {
        const Spectrum& row = spectrum.at(rows, wavelengths);
        return tint.is_flat() ? row * (tint.scale / 2) : row * tint(wavelengths.nm);
    }
};

}  // namespace balmer
