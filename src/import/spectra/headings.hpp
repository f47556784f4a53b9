#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "balmer/import/spectrum_file.hpp"

/// What the words in a file say about its figures.
namespace balmer::import::spectra {

bool names_wavelengths(std::string_view heading);

/// Wavenumbers, electronvolts or frequencies.
bool names_other_axis(std::string_view heading);

/// Pixel numbers, and a detector's counts before calibration.
bool names_raw_figures(std::string_view heading);

std::optional<double> stated_nm_per_unit(std::string_view wavelength_heading);

/// By the heading, or else by the notes. None if they speak of photons, but not clearly as the
/// unit.
std::optional<SpectrumUnit> stated_unit(std::string_view heading,
                                        std::span<const std::string> notes);

/// A light, unless the words say otherwise.
SpectrumUse stated_use(std::string_view heading, std::span<const std::string> notes);

}  // namespace balmer::import::spectra
