#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "balmer/model/spectrum.hpp"

namespace balmer::model {

/// Illuminants and lamps ("D65", "F11", "sodium-low-pressure"), ColorChecker patches
/// ("colorchecker-red") and refractive indices ("BK7", "water"). Case does not matter.
std::optional<Spectrum> named_spectrum(std::string_view name);
std::vector<std::string> spectrum_names();

/// A complex refractive index, eta + ik.
struct Metal {
    Spectrum eta, k;
};

/// By name ("gold") or by formula ("Au"). Case does not matter.
std::optional<Metal> named_metal(std::string_view name);
std::vector<std::string> metal_names();

/// CIE daylight of a correlated colour temperature from 4000 to 25000 K.
Spectrum daylight(double kelvin);

}  // namespace balmer::model
