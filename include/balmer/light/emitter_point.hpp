#pragma once

#include "balmer/light/aim.hpp"
#include "balmer/light/lights.hpp"

namespace balmer {

/// A point of a local light, from which a light path starts.
struct EmitterPoint {
    /// A light of no size has no normal.
    SurfacePoint point;
    /// The reciprocal of the point's density, or zero for a light of no size.
    float area = 0;
    Beam beam;
    Emission emission;
};

inline Beam beam_of(const Emissive& emissive, const SurfacePoint& point) {
    return {emissive.two_sided ? Beam::Kind::two_sided : Beam::Kind::one_sided, point.normal, 2,
            emissive.beam};
}

inline EmitterPoint sample_emitter(const LocalLight& light, const Geometry& geometry, float time,
                                   Vec2f u) {
    const auto on_surface = [](const Emissive& emissive, const SurfacePoint& point, float area) {
        return EmitterPoint{point, area, beam_of(emissive, point), emissive.radiance};
    };
    const auto on_area = [&](const AreaLight& area) {
        const ShapeLocation location = sample_location(area, geometry, u);
        return on_surface(area.emissive, point_on(area, geometry, location, time),
                          local_area(area, geometry, location, time));
    };
    const auto at_point = [](const PointLight& point, Vec3f axis, float cap) {
        return EmitterPoint{{point.position}, 0, {Beam::Kind::cone, axis, cap}, point.intensity};
    };
    return match(
        light, on_area, [&](const SphereLight& sphere) { return on_area(sphere.surface); },
        [&](const TriangleLight& triangle) {
            return on_surface(triangle.emissive, triangle.sample_point(u), triangle.area);
        },
        [&](const PointLight& point) { return at_point(point, {0, 0, 1}, 2); },
        [&](const SpotLight& spot) { return at_point(spot.point, spot.axis, spot.outer_cap); },
        [&](const PictureLight& picture) {
            return at_point(picture.point, picture.frame.z, picture.cap());
        },
        [&](const PointLuminaire& luminaire) {
            EmitterPoint emitter = at_point(luminaire.point, -luminaire.beam->frame.z, 2);
            emitter.beam.pattern = luminaire.beam;
            return emitter;
        });
}

/// The `area` that `sample_emitter` gives with a point that a ray has hit.
inline float emitter_area(const LocalLight& light, const Geometry& geometry,
                          const ShapeLocation& location, float time) {
    return match(
        light, [&](const AreaLight& area) { return local_area(area, geometry, location, time); },
        [&](const SphereLight& sphere) {
            return local_area(sphere.surface, geometry, location, time);
        },
        [](const TriangleLight& triangle) { return triangle.area; },
        [](const PointLight&) { return 0.0F; }, [](const SpotLight&) { return 0.0F; },
        [](const PictureLight&) { return 0.0F; }, [](const PointLuminaire&) { return 0.0F; });
}

/// What multiplies the light's emission at this point and in this direction.
inline Spectrum emitter_filter(const LocalLight& light, const LightQuery& query,
                               const SurfacePoint& point, Vec3f direction) {
    const auto of = [&](const Emissive& emissive) {
        return emissive.filter_at(query.palette, query.wavelengths, point, direction);
    };
    return match(
        light, [&](const AreaLight& area) { return of(area.emissive); },
        [&](const SphereLight& sphere) { return of(sphere.surface.emissive); },
        [&](const TriangleLight& triangle) { return of(triangle.emissive); },
        [](const PointLight&) { return Spectrum(1.0F); },
        [&](const SpotLight& spot) { return Spectrum(spot.falloff(direction)); },
        [&](const PictureLight& picture) { return picture.filter(query, direction); },
        [&](const PointLuminaire& luminaire) {
            return Spectrum(luminaire.beam->radiance_towards(direction));
        });
}

}  // namespace balmer
