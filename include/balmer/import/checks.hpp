#pragma once

// Values that several formats give in the same way. What is wrong is an `InputError` at `where`.

#include <optional>
#include <span>
#include <string>

#include "balmer/model/emission.hpp"
#include "balmer/model/film.hpp"
#include "balmer/model/texture.hpp"

namespace balmer::import {

/// The same transform, which must be neither singular nor huge.
Transformd checked_transform(const Transformd& transform, const SourceLocation& where);

/// The right-handed space at `eye` whose z runs to `target`, and whose y is nearest to `up`.
Transformd look_at(Vec3d eye, Vec3d target, Vec3d up, const SourceLocation& target_where,
                   const SourceLocation& up_where);

/// An uneven stretch would bend a light's directions, and the model's lights have none.
void refuse_stretch(const Transformd& transform, const std::string& kind,
                    const SourceLocation& where);

/// From pairs of a wavelength and a value. It is zero outside them.
model::TableSpectrum spectrum_of_pairs(std::span<const double> numbers,
                                       const SourceLocation& where);

/// Linear Rec.709 that is not negative. White gives `amount` of `unit`, and a colour filters that.
model::Emission coloured_emission(Vec3d rgb, double amount, model::Unit unit,
                                  const SourceLocation& where);

/// The input's value, if it is the same everywhere and at every wavelength.
std::optional<double> constant_value(const model::Input& input);

void check_pixel_count(Vec2i resolution, const SourceLocation& where);

/// A film's crop, from its edges in whole pixels.
model::Rectangle crop_of(const model::Rectangle& pixels, Vec2i resolution);

}  // namespace balmer::import
