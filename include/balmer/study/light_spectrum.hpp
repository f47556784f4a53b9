#pragma once

#include <vector>

#include "balmer/model/spectrum.hpp"

namespace balmer::study {

/// Light in bands 1 nm wide, over any range. `values[i]` is the power, lines included, in the band
/// centred on `from_nm + i`. It is in W/(m² nm) where the figures are to be in lux; a radiance
/// gives cd/m² instead, and a flux lumens.
struct LightSpectrum {
    int from_nm = 0;
    std::vector<double> values;

    /// Zero outside the range.
    double at(int wavelength_nm) const;

    /// Shares a line between the two nearest bands, so that its mean wavelength, and its product
    /// with any table at 1 nm, are exact. Whatever falls outside the range is left out.
    void add_line(double wavelength_nm, double power);
};

/// What a source emits, from 200 to 2500 nm.
LightSpectrum emitted_light(const model::Spectrum& emission);

/// A response to light, such as an erythemal curve, made ready to weigh many spectra. It is zero
/// past the ends of a table.
class ActionSpectrum {
public:
    explicit ActionSpectrum(const model::Spectrum& response);

    /// In W/m², weighted.
    double weigh(const LightSpectrum& light) const;

private:
    LightSpectrum weights_;
};

}  // namespace balmer::study
