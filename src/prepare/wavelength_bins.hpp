#pragma once

#include <span>
#include <vector>

#include "balmer/model/film.hpp"
#include "balmer/model/spectrum.hpp"
#include "balmer/prepare/prepared_scene.hpp"
#include "balmer/spectrum/wavelengths.hpp"
#include "balmer/support/error.hpp"

#include "fluorescence.hpp"

namespace balmer {

struct WavelengthBin {
    double from_nm = 0, to_nm = 0;
    /// Per nm, or a mass for a line.
    double probability = 0;

    bool is_line() const { return from_nm == to_nm; }
};

/// One of the scene's distinct emission spectra.
struct Source {
    const model::Spectrum* spectrum = nullptr;
    /// How much of the picture's light it is likely to give, on any scale.
    double importance = 0;
    SourceLocation where;
};

/// What any watt is worth to a study, on the scale of `visibility`.
inline constexpr double radiant_visibility = 0.05;

/// Cuts the range into bins of equal probability, in order of wavelength. That is the visible range
/// and what the dyes add below it, and for a study also wherever a source emits. A line that
/// deserves more than one bin is repeated.
std::vector<WavelengthBin> choose_bins(std::span<const Source> sources, const Fluorescence& dyes,
                                       Purpose purpose);

std::vector<WavelengthSet> wavelength_sets_of(std::span<const WavelengthBin> bins,
                                              const model::Film& film);

/// Deals `value_of` each bin into the lanes of a set.
template <class ValueOf>
Spectrum lanes_of(std::span<const WavelengthBin> bins, int set, ValueOf value_of) {
    Spectrum::Lanes lanes;
    for (int lane = 0; lane < wavelength_count; ++lane) {
        lanes[lane] = static_cast<float>(value_of(bins[lane * wavelength_set_count + set]));
    }
    return Spectrum(lanes);
}

}  // namespace balmer
