#pragma once

#include "balmer/model/emission.hpp"

#include "fields.hpp"

namespace balmer::import::scene_file {

/// What a spectrum or a texture is for, which decides the forms and values that it may have.
enum class Use {
    reflectance,
    emission,
    index,
    /// A metal's k.
    extinction,
    /// Any non-negative factor, such as a lamp's pattern.
    coefficient,
    /// A plain number from 0 to 1, such as a roughness.
    fraction,
    /// The same, but a picture gives its alpha if it has holes.
    opacity,
    /// Of a film, in nm.
    thickness,
    /// Of bumps, in metres.
    height,
    /// An index that is the same at every wavelength.
    plain_index,
};

/// Whether it is the same at every wavelength.
inline bool is_plain_number(Use use) { return use >= Use::fraction; }

Range allowed_values(Use use);

/// `other_keys` are those of the tables that could stand here too, to suggest after a typo.
model::Spectrum read_spectrum(const Value& value, Use use, const Words& other_keys = {});

/// The unit that a key such as `lumens` names.
model::Unit unit_of(const Value& amount);

/// Reads `spectrum`, which is daylight unless given.
model::Spectrum read_emitted_spectrum(const Fields& fields);

/// The light group's name, or nothing.
std::string read_group(const Fields& fields);

/// Reads `spectrum`, `group`, and exactly one of the keys in `units`.
model::Emission read_emission(const Fields& fields, const Words& units);

/// Why no multiple of the spectrum gives an amount of `unit`, or null if one does.
const char* scaling_problem(const model::Spectrum& spectrum, model::Unit unit);

}  // namespace balmer::import::scene_file
