#include "balmer/import/checks.hpp"

#include <fmt/core.h>

#include "balmer/import/vocabulary.hpp"
#include "balmer/spectrum/cie.hpp"

namespace balmer::import {

Transformd checked_transform(const Transformd& transform, const SourceLocation& where) {
    for (const Vec3d& column : {transform.x, transform.y, transform.z, transform.origin}) {
        if (!(max_component(abs(column)) <= largest_number)) {
            throw InputError(where, "the transform has grown too large");
        }
    }
    const double unsheared = length(transform.x) * length(transform.y) * length(transform.z);
    if (!(std::abs(transform.determinant()) > 1e-12 * unsheared) || unsheared == 0) {
        throw InputError(where, "the transform is singular: it flattens space");
    }
    return transform;
}

Transformd look_at(Vec3d eye, Vec3d target, Vec3d up, const SourceLocation& target_where,
                   const SourceLocation& up_where) {
    const Vec3d view = target - eye;
    if (!(length(view) > 0)) throw InputError(target_where, "the eye is at the point it looks at");
    const Vec3d ahead = normalize(view);
    const Vec3d across = cross(up, ahead);
    if (!(length(across) > 1e-9 * length(up))) {
        throw InputError(up_where, "the up vector is zero or lies along the view");
    }
    const Vec3d side = normalize(across);
    return {side, cross(ahead, side), ahead, eye};
}

void refuse_stretch(const Transformd& transform, const std::string& kind,
                    const SourceLocation& where) {
    const double mean_square =
        (length_squared(transform.x) + length_squared(transform.y) + length_squared(transform.z)) /
        3;
    // The two sides are equal only for a rotation or mirroring with an even scale.
    if (std::abs(transform.determinant()) < (1 - 1e-4) * std::pow(mean_square, 1.5)) {
        refuse(where, "an unevenly scaled \"" + kind + "\" light");
    }
}

model::TableSpectrum spectrum_of_pairs(std::span<const double> numbers,
                                       const SourceLocation& where) {
    if (numbers.empty() || numbers.size() % 2 != 0) {
        throw InputError(where, "a spectrum takes pairs of a wavelength and a value");
    }
    model::TableSpectrum spectrum{.zero_outside = true};
    spectrum.points.reserve(numbers.size() / 2);
    for (std::size_t i = 0; i < numbers.size(); i += 2) {
        if (i > 0 && numbers[i] <= numbers[i - 2]) {
            throw InputError(where, fmt::format("wavelengths must rise, but {} follows {}",
                                                numbers[i], numbers[i - 2]));
        }
        spectrum.points.push_back({numbers[i], numbers[i + 1]});
    }
    return spectrum;
}

model::Emission coloured_emission(Vec3d rgb, double amount, model::Unit unit,
                                  const SourceLocation& where) {
    const double peak = max_component(rgb);
    return {model::rgb_unbounded(peak > 0 ? rgb / peak : Vec3d{1, 1, 1}), unit,
            amount * xyz_from_rec709.vector(rgb).y, where};
}

std::optional<double> constant_value(const model::Input& input) {
    const auto* spectrum = get_if<model::Spectrum>(&input);
    if (spectrum == nullptr) return std::nullopt;
    const model::ValueRange values = model::value_range(*spectrum);
    return values.lowest == values.highest ? std::optional(values.lowest) : std::nullopt;
}

void check_pixel_count(Vec2i resolution, const SourceLocation& where) {
    if (long{resolution.x} * resolution.y <= model::most_pixels) return;
    throw InputError(where, fmt::format("the film has more than {} pixels", model::most_pixels));
}

model::Rectangle crop_of(const model::Rectangle& pixels, Vec2i resolution) {
    // A little short of the edge, so that rounding up cannot pass it.
    const auto fraction = [&](Vec2d pixel) {
        return Vec2d{pixel.x / resolution.x, pixel.y / resolution.y} * (1 - 1e-12);
    };
    return {fraction(pixels.lower), fraction(pixels.upper)};
}

}  // namespace balmer::import
