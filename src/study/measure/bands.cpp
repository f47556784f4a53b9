#include "bands.hpp"

#include "balmer/study/metrics.hpp"

namespace balmer::study {
namespace {

/// Between whole wavelengths, even light shares out as a line at its middle would.
LightSpectrum unit_power(double from_nm, double to_nm) {
    const int first = static_cast<int>(from_nm);
    LightSpectrum light{first, std::vector<double>(static_cast<int>(std::ceil(to_nm)) - first + 1)};
    if (from_nm == to_nm) light.add_line(from_nm, 1);
    for (double start = from_nm; start < to_nm;) {
        const double end = std::min(std::floor(start) + 1, to_nm);
        light.add_line((start + end) / 2, (end - start) / (to_nm - from_nm));
        start = end;
    }
    return light;
}

}  // namespace

Bands::Bands(std::span<const WavelengthSet> sets)
    : channels_(sets.begin(), sets.end()), from_nm_(model::longest_wavelength_nm) {
    int end_nm = 0;
    for (WavelengthSet& set : channels_) {
        std::array<Spectrum::Lanes, 3> responses{};
        for (int lane = 0; lane < wavelength_count; ++lane) {
            const LightSpectrum& bin = bins_.emplace_back(
                unit_power(set.start_nm[lane], set.start_nm[lane] + set.width_nm[lane]));
            from_nm_ = std::min(from_nm_, bin.from_nm);
            end_nm = std::max(end_nm, bin.from_nm + static_cast<int>(bin.values.size()));
            const Quantities unit = quantities_of(bin);
            const Vec3d response{unit.lux, unit.irradiance, unit.edi[melanopic]};
            for (int i = 0; i < 3; ++i)
                responses[i][lane] = static_cast<float>(response[i] / wavelength_count);
        }
        set.red = Spectrum(responses[0]);
        set.green = Spectrum(responses[1]);
        set.blue = Spectrum(responses[2]);
    }
    band_count_ = end_nm - from_nm_;
}

LightSpectrum Bands::spectrum_of(const MeterReading& reading, double scale) const {
    LightSpectrum light{from_nm_, std::vector<double>(band_count_)};
    auto bin = bins_.begin();
    for (const Spectrum& set : reading.bins) {
        for (const float power : set.lanes()) {
            for (std::size_t i = 0; i < bin->values.size(); ++i)
                light.values[bin->from_nm - from_nm_ + i] += scale * power * bin->values[i];
            ++bin;
        }
    }
    return light;
}

}  // namespace balmer::study
