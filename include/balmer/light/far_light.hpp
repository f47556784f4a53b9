#pragma once

#include <variant>

#include "balmer/light/dome_sky.hpp"
#include "balmer/light/light_sample.hpp"
#include "balmer/light/sphere_maps.hpp"
#include "balmer/math/frame.hpp"
#include "balmer/sampling/distribution.hpp"
#include "balmer/spectrum/emission.hpp"

namespace balmer {

/// What a ray that leaves the scene sees of one light.
struct FarRadiance {
    Spectrum radiance;
    /// The density with which `sample_direction` gives that direction.
    float pdf = 0;
    std::uint16_t light_group = 0;
};

/// A direction towards a far light, whose radiance over `pdf` is `emission` times `filter`.
struct FarDirection {
    Vec3f direction;
    float pdf = 0;
    const Emission* emission = nullptr;
    Spectrum filter;
};

/// A disc in the sky, or a single direction if its cap has no height.
struct DistantLight {
    Vec3f direction;
    float cap = 0;
    /// On a surface square to it.
    Emission irradiance;
};

inline Maybe<FarRadiance> seen(const DistantLight& light, const LightQuery& query,
                               Vec3f direction) {
    if (length_squared(direction - light.direction) / 2 >= light.cap) return std::nullopt;
    const Spectrum irradiance = light.irradiance.at(query.palette.rows, query.wavelengths);
    return FarRadiance{irradiance / (pi * light.cap * (2 - light.cap)), cap_pdf(light.cap),
                       light.irradiance.light_group};
}

inline Maybe<FarDirection> sample_direction(const DistantLight& light, const LightQuery& /*query*/,
                                            Vec2f u) {
    if (light.cap == 0) return FarDirection{light.direction, infinity, &light.irradiance, 1.0F};
    return FarDirection{Framef::about(light.direction).from_local(sample_cap(u, light.cap)),
                        cap_pdf(light.cap), &light.irradiance, 2 / (2 - light.cap)};
}

/// Linear in height from the horizon to each pole. It is too even to be worth aiming at: sampling
/// the BSDF finds it better.
struct GradientSky {
    Vec3f up;
    Emission zenith, horizon, nadir;
};

inline Maybe<FarRadiance> seen(const GradientSky& sky, const LightQuery& query, Vec3f direction) {
    const float height = dot(direction, sky.up);
    const Emission& pole = height > 0 ? sky.zenith : sky.nadir;
    return FarRadiance{mix(sky.horizon.at(query.palette.rows, query.wavelengths),
                           pole.at(query.palette.rows, query.wavelengths), std::abs(height)),
                       0, sky.horizon.light_group};
}

inline Maybe<FarDirection> sample_direction(const GradientSky& /*sky*/, const LightQuery& /*query*/,
                                            Vec2f /*u*/) {
    return std::nullopt;
}

struct ImageSky {
    /// The picture's axes; it may be mirrored.
    Framef frame;
    SphereLayout layout = SphereLayout::latitude_longitude;
    Id<Bitmap> bitmap;
    /// The radiance of a white texel.
    Emission white;
    /// Over the texels, by how far each outshines the mean: BSDF sampling finds the rest (Karlík et
    /// al. 2019, "MIS Compensation").
    GridDistribution distribution;

    Spectrum colour(const LightQuery& query, Vec2f position) const {
        const Palette& palette = query.palette;
        const Vec3f rgb = look_up(palette.texels, palette.bitmaps[bitmap], position);
        return sigmoid_for_unbounded(rgb)(query.wavelengths.nm);
    }
};

inline Maybe<FarRadiance> seen(const ImageSky& sky, const LightQuery& query, Vec3f direction) {
    const Vec3f local = sky.frame.to_local(direction);
    const Vec2f position = position_of(sky.layout, local);
    const float density = std::max(solid_angle_density(sky.layout, local), 1e-12F);
    return FarRadiance{
        sky.white.at(query.palette.rows, query.wavelengths) * sky.colour(query, position),
        sky.distribution.pdf(position) / density, sky.white.light_group};
}

inline Maybe<FarDirection> sample_direction(const ImageSky& sky, const LightQuery& query, Vec2f u) {
    const GridDistribution::Point point = sky.distribution.sample(u);
    const Vec3f local = direction_at(sky.layout, point.position);
    const float pdf = point.pdf / solid_angle_density(sky.layout, local);
    if (!std::isnormal(pdf)) return std::nullopt;
    return FarDirection{sky.frame.from_local(local), pdf, &sky.white,
                        sky.colour(query, point.position) / pdf};
}

inline Maybe<FarRadiance> seen(const DomeSky& sky, const LightQuery& query, Vec3f direction) {
    const Vec3f local = sky.frame.to_local(direction);
    const std::uint16_t group = sky.irradiance.light_group;
    if (local.z < 0) return FarRadiance{sky.ground_radiance(query), 0, group};
    const auto point = HemispherePoint::towards(local);
    return FarRadiance{
        sky.irradiance.at(query.palette.rows, query.wavelengths) * sky.filter(query, local),
        sky.distribution.pdf(point.position) / point.solid_angle, group};
}

inline Maybe<FarDirection> sample_direction(const DomeSky& sky, const LightQuery& query, Vec2f u) {
    const GridDistribution::Point cell = sky.distribution.sample(u);
    const auto point = HemispherePoint::at(cell.position);
    const float pdf = cell.pdf / point.solid_angle;
    return FarDirection{sky.frame.from_local(point.direction), pdf, &sky.irradiance,
                        sky.filter(query, point.direction) / pdf};
}

using FarLight = std::variant<DistantLight, GradientSky, ImageSky, DomeSky>;
static_assert(is_core_variant<FarLight>);

inline Maybe<FarDirection> sample_direction(const FarLight& light, const LightQuery& query,
                                            Vec2f u) {
    return match(light, [&](const auto& kind) { return sample_direction(kind, query, u); });
}

inline Maybe<LightSample> sample(const FarLight& light, const LightQuery& query, Vec2f u) {
    const Maybe<FarDirection> far = sample_direction(light, query, u);
    if (!far) return std::nullopt;
    return LightSample{far->direction, std::nullopt,
                       far->emission->at(query.palette.rows, query.wavelengths) * far->filter,
                       far->pdf, far->emission->light_group};
}

}  // namespace balmer
