#pragma once

#include "balmer/render/meter_bench.hpp"
#include "balmer/study/light_spectrum.hpp"

namespace balmer::study {

/// How a scene's wavelength bins, which are of any width, share out into bands of 1 nm.
class Bands {
public:
    explicit Bands(std::span<const WavelengthSet> sets);

    /// The same sets, with illuminance, irradiance and melanopic EDI as their three channels.
    std::span<const WavelengthSet> channels() const { return channels_; }

    LightSpectrum spectrum_of(const MeterReading& reading, double scale) const;

private:
    std::vector<WavelengthSet> channels_;
    /// A unit of power in each bin, set by set.
    std::vector<LightSpectrum> bins_;
    int from_nm_ = 0;
    std::size_t band_count_ = 0;
};

}  // namespace balmer::study
