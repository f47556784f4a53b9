#pragma once

#include "balmer/light/light_sample.hpp"
#include "balmer/spectrum/emission.hpp"
#include "balmer/texture/beam_pattern.hpp"

namespace balmer {

struct PointLight {
    Vec3f position;
    Emission intensity;
};

inline Maybe<LightSample> sample(const PointLight& light, const LightQuery& query, Vec2f /*u*/) {
    const Vec3f offset = light.position - query.from;
    const float distance_squared = length_squared(offset);
    if (!std::isnormal(distance_squared)) return std::nullopt;
    // Stopping short lets a light lie exactly on a ceiling.
    const Vec3f end = light.position - offset * (16 * relative_error);
    const Spectrum intensity = light.intensity.at(query.palette.rows, query.wavelengths);
    return LightSample{normalize(offset), end, intensity / distance_squared, infinity,
                       light.intensity.light_group};
}

/// A point light that fades between two cones. Their sizes are cap heights: 1 - cos.
struct SpotLight {
    PointLight point;
    Vec3f axis;
    float inner_cap = 0, outer_cap = 0;
    /// Whether it fades by a square, as in glTF, rather than by a smoothstep.
    bool is_quadratic = false;

    float falloff(Vec3f direction) const {
        const float cap = length_squared(direction - axis) / 2;
        if (cap >= outer_cap) return 0;
        if (cap <= inner_cap) return 1;
        const float t = (outer_cap - cap) / (outer_cap - inner_cap);
        return is_quadratic ? t * t : t * t * (3 - 2 * t);
    }

    /// The integral of `falloff` over all directions.
    float solid_angle() const {
        return is_quadratic ? 2 * pi / 3 * (2 * inner_cap + outer_cap)
                            : pi * (inner_cap + outer_cap);
    }
};

inline Maybe<LightSample> sample(const SpotLight& light, const LightQuery& query, Vec2f u) {
    Maybe<LightSample> result = sample(light.point, query, u);
    const float falloff = result ? light.falloff(-result->direction) : 0;
    if (!result || falloff == 0) return std::nullopt;
    result->weight *= falloff;
    return result;
}

/// A luminaire of no size. Its `point` holds its flux.
struct PointLuminaire {
    PointLight point;
    const BeamPattern* beam = nullptr;
};

inline Maybe<LightSample> sample(const PointLuminaire& light, const LightQuery& query, Vec2f u) {
    Maybe<LightSample> result = sample(light.point, query, u);
    const float intensity = result ? light.beam->radiance_towards(-result->direction) : 0;
    if (!result || intensity == 0) return std::nullopt;
    result->weight *= intensity;
    return result;
}

}  // namespace balmer
