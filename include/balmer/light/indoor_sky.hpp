#pragma once

#include "balmer/geometry/segment.hpp"
#include "balmer/light/far_light.hpp"
#include "balmer/light/openings.hpp"

namespace balmer {

// Indoors, nearly every shadow ray that a sky would choose for itself ends on a wall. These send
// them through the room's openings instead. BSDF sampling finds what comes in any other way.

/// Of the light's shadow rays. A picture may hold a sun, which only its own sampling finds.
inline float share_for_openings(const FarLight& light) {
    return match(
        light, [](const DistantLight&) { return 0.0F; }, [](const GradientSky&) { return 1.0F; },
        [](const ImageSky&) { return 0.5F; }, [](const DomeSky&) { return 1.0F; });
}

/// The density with which `sample_indoors` gives a direction that the light's own sampling gives
/// with `own_pdf`.
[[gnu::noinline]] inline float indoor_pdf(const FarLight& light, std::span<const Opening> openings,
                                          const Segment& ray, float own_pdf) {
    const float share = share_for_openings(light);
    if (share == 0) return own_pdf;
    const AimThroughOpenings aim(openings, ray.origin);
    return aim.has_any() ? mix(own_pdf, aim.pdf(ray.direction), share) : own_pdf;
}

[[gnu::noinline, gnu::flatten]] inline Maybe<LightSample> sample_indoors(
    const FarLight& light, std::span<const Opening> openings, const LightQuery& query, Vec2f u) {
    const float share = share_for_openings(light);
    const AimThroughOpenings aim(openings, query.from);
    if (share == 0 || !aim.has_any()) return sample(light, query, u);
    Vec3f direction;
    if (u.y < share) {
        direction = aim.sample({u.x, u.y / share});
    } else {
        const Maybe<FarDirection> own =
            sample_direction(light, query, {u.x, (u.y - share) / (1 - share)});
        if (!own) return std::nullopt;
        direction = own->direction;
    }
    const Maybe<FarRadiance> found =
        match(light, [&](const auto& kind) { return seen(kind, query, direction); });
    const float pdf = found ? mix(found->pdf, aim.pdf(direction), share) : 0;
    if (!std::isnormal(pdf)) return std::nullopt;
    return LightSample{direction, std::nullopt, found->radiance / pdf, pdf, found->light_group};
}

}  // namespace balmer
