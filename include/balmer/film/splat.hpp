#pragma once

#include "balmer/transport/path.hpp"

namespace balmer {

/// A contribution in the film's own channels.
struct Splat {
    Vec3f rgb;
    /// Counts the pixels of the film's region, row by row.
    std::uint32_t pixel = 0;
    bool is_caustic = false;
};

/// Nothing if the contribution is not finite.
inline Maybe<Splat> splat_of(const Contribution& light, std::span<const WavelengthSet> sets) {
    const Vec3f rgb = sets[light.wavelength_set].response(light.value);
    if (!std::isfinite(rgb.x + rgb.y + rgb.z)) return std::nullopt;
    return Splat{rgb, light.target, light.is_caustic};
}

/// A splat with all that passes sort it by.
struct SortedSplat {
    Spectrum value;
    /// The whole, and the part of it that was first scattered diffusely.
    Vec3f rgb, diffuse_rgb;
    std::uint32_t pixel = 0;
    std::uint16_t wavelength_set = 0, light_group = 0;
    Lobe lobe = Lobe::none;
    Route route = Route::indirect;

    SortedSplat() = default;
    SortedSplat(const Contribution& light, const Spectrum& diffuse_share, float weight,
                const WavelengthSet& set)
        : value(light.value * weight),
          rgb(set.response(value)),
          diffuse_rgb(set.response(value * diffuse_share)),
          pixel(light.target),
          wavelength_set(light.wavelength_set),
          light_group(light.light_group),
          lobe(light.lobe),
          route(light.route) {}
};

}  // namespace balmer
