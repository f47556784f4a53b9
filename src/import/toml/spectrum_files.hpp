#pragma once

#include "balmer/model/named_spectra.hpp"

#include "spectra.hpp"

namespace balmer::import::scene_file {

/// The keys of `{ file = ... }`.
inline const Words spectrum_file_keys{"file", "column", "unit", "wavelength_unit", "clamp"};

model::Spectrum read_filed_spectrum(const Fields& fields, Use use);

/// Both parts of a complex index from one file.
model::Metal read_filed_metal(const Value& table);

}  // namespace balmer::import::scene_file
