#pragma once

#include <vector>

#include "balmer/image/spectral_bands.hpp"
#include "balmer/spectrum/wavelengths.hpp"

namespace balmer {

/// Deals the lanes of each wavelength set into spectral bands.
class BandTable {
public:
    BandTable() = default;
    BandTable(const image::BandLayout& layout, std::span<const WavelengthSet> sets);

    /// Adds an estimate of each band's mean. `value` is over the probabilities of its wavelengths.
    void add(const Spectrum& value, std::uint16_t set, double* bands) const {
        const Spectrum::Lanes lanes = value.lanes();
        for (const Share& share : shares_[set]) bands[share.band] += lanes[share.lane] * share.gain;
    }

private:
    struct Share {
        std::uint16_t lane = 0, band = 0;
        float gain = 0;
    };

    std::vector<std::vector<Share>> shares_;
};

}  // namespace balmer
