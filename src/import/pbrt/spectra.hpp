#pragma once

#include <string_view>

#include "balmer/model/spectrum.hpp"

#include "context.hpp"
#include "statement.hpp"

namespace balmer::import::pbrt {

/// What a value stands for, which decides its types and how an RGB triple is read.
enum class Role : std::uint8_t { number, reflectance, unbounded };

/// A parameter of the type rgb, blackbody or spectrum, or null.
const Parameter* find_spectrum(Statement& statement, std::string_view name);

/// From a parameter of the type float, rgb, blackbody or spectrum.
model::Spectrum read_spectrum(const Parameter& parameter, Role role, Context& context);

/// By pbrt's name for it, such as "metal-Cu-k". The name must be one of pbrt's.
model::Spectrum built_in_spectrum(std::string_view name);

/// Throws at `parameter` unless the spectrum stays within `range`.
void check_values(const model::Spectrum& spectrum, const Parameter& parameter, const Range& range);

}  // namespace balmer::import::pbrt
