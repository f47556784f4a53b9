#pragma once

#include "balmer/light/light_sample.hpp"
#include "balmer/material/emissive.hpp"
#include "balmer/math/frame.hpp"
#include "balmer/sampling/warps.hpp"

namespace balmer {

/// One triangle of an emissive mesh, or a whole round shape. It is sampled by area.
struct AreaLight {
    Shape shape;
    std::uint32_t triangle = 0;
    Motion motion;
    Emissive emissive;
};

/// The area of the light if it were all stretched as it is at `location`.
inline float local_area(const AreaLight& light, const Geometry& geometry,
                        const ShapeLocation& location, float time) {
    const float at_rest = match(
        light.shape,
        [&](const Mesh& mesh) {
            return length(area_vector(triangle_of(geometry.meshes, mesh, light.triangle))) / 2;
        },
        [&](Id<Revolved> id) { return local_area(geometry.revolved[id], location.coordinates); });
    if (!light.motion) return at_rest;
    const Vec3f normal = point_on(geometry, light.shape, location, false).normal;
    return at_rest * length(light.motion.at(geometry.motion_keys, time).normal(normal));
}

inline ShapeLocation sample_location(const AreaLight& light, const Geometry& geometry, Vec2f u) {
    return {light.triangle,
            match(
                light.shape,
                [&](const Mesh&) {
                    const Vec2f weights = sample_triangle(u);
                    return Vec3f{weights.x, weights.y, 0};
                },
                [&](Id<Revolved> id) { return sample_position(geometry.revolved[id], u); })};
}

/// The density with which `sample` gives `point`, which is at `location` on the light.
inline float pdf(const AreaLight& light, const LightQuery& query, const ShapeLocation& location,
                 const SurfacePoint& point) {
    const Vec3f offset = point.position - query.from;
    const float distance = length(offset);
    const float cosine = std::abs(dot(point.normal, offset)) / distance;
    return square(distance) / (cosine * local_area(light, query.geometry, location, query.time));
}

inline Maybe<LightSample> sample_of(const Emissive& emissive, const LightQuery& query,
                                    SurfacePoint point, float pdf) {
    const Vec3f offset = point.position - query.from;
    const float distance = length(offset);
    const Vec3f direction = offset / distance;
    if (!std::isnormal(pdf) || !(distance > 0) || !emissive.shines_towards(point, -direction)) {
        return std::nullopt;
    }
    // A long ray strays further from where it was aimed.
    point.error += distance * relative_error;
    return LightSample{
        direction,
        point.lifted(-direction),
        emissive.radiance_at(query.palette, query.wavelengths, point, -direction) / pdf,
        pdf,
        emissive.radiance.light_group,
        std::abs(dot(direction, point.normal))};
}

inline SurfacePoint point_on(const AreaLight& light, const Geometry& geometry,
                             const ShapeLocation& location, float time) {
    const SurfacePoint point =
        point_on(geometry, light.shape, location, bool(light.emissive.pattern));
    return light.motion ? transformed(point, light.motion.at(geometry.motion_keys, time)) : point;
}

[[gnu::noinline]] inline Maybe<LightSample> sample(const AreaLight& light, const LightQuery& query,
                                                   Vec2f u) {
    const ShapeLocation location = sample_location(light, query.geometry, u);
    const SurfacePoint point = point_on(light, query.geometry, location, query.time);
    return sample_of(light.emissive, query, point, pdf(light, query, location, point));
}

/// The common case, a plain triangle that stands still, with all that it needs at hand. Two that
/// make a parallelogram are one light, which spares a choice and stratifies better.
struct TriangleLight {
    enum class Part : std::uint8_t { whole, first_half, second_half };

    Triangle corners;
    Facet facet;
    float area = 0;
    Emissive emissive;
    /// A first half has the whole parallelogram, which spreads from corner `a`, and stands for the
    /// second.
    Part part = Part::whole;

    SurfacePoint sample_point(Vec2f u) const {
        return point_on(corners, facet, part == Part::whole ? sample_triangle(u) : u);
    }

    Bounds bounds() const {
        Bounds result = bounds_of(corners);
        if (part != Part::whole) result.add(corners.at({1, 1}));
        return result;
    }
};

inline float pdf(const TriangleLight& light, Vec3f from, Vec3f position) {
    const Vec3f offset = position - from;
    const float distance_squared = length_squared(offset);
    return std::sqrt(distance_squared) *
           (distance_squared / (std::abs(dot(light.facet.normal, offset)) * light.area));
}

inline Maybe<LightSample> sample(const TriangleLight& light, const LightQuery& query, Vec2f u) {
    const SurfacePoint point = light.sample_point(u);
    return sample_of(light.emissive, query, point, pdf(light, query.from, point.position));
}

/// A whole, round, plain sphere that does not turn. From outside, it is sampled by solid angle.
struct SphereLight {
    AreaLight surface;
    Vec3f centre;
    float radius = 0;

    Vec3f centre_at(const LightQuery& query) const {
        return centre + surface.motion.at(query.geometry.motion_keys, query.time).origin;
    }

    /// The height of the cap of directions that it fills, if the point is clearly outside.
    std::optional<float> cap_from(const LightQuery& query) const {
        const float sine_squared = square(radius) / length_squared(centre_at(query) - query.from);
        return sine_squared < 0.999F ? std::optional(cap_height(sine_squared)) : std::nullopt;
    }
};

inline float pdf(const SphereLight& light, const LightQuery& query, const ShapeLocation& location,
                 const SurfacePoint& point) {
    const std::optional<float> cap = light.cap_from(query);
    return cap ? cap_pdf(*cap) : pdf(light.surface, query, location, point);
}

inline Maybe<LightSample> sample(const SphereLight& light, const LightQuery& query, Vec2f u) {
    const std::optional<float> cap = light.cap_from(query);
    if (!cap) return sample(light.surface, query, u);

    const Vec3f centre = light.centre_at(query);
    const float distance = length(centre - query.from);
    const Vec3f w = sample_cap(u, *cap);
    // The normal where the ray lands, found without subtracting nearly equal lengths.
    const float ratio = distance / light.radius;
    const float sine_squared = square(w.x) + square(w.y);
    const float cos_incidence = safe_sqrt(1 - square(ratio) * sine_squared);
    const float sideways = ratio * w.z - cos_incidence;
    const Vec3f local{w.x * sideways, w.y * sideways, -ratio * sine_squared - cos_incidence * w.z};
    const Vec3f normal = Framef::about((centre - query.from) / distance).from_local(local);

    const Vec3f position = centre + normal * light.radius;
    const float error = relative_error * (max_component(abs(centre)) + light.radius);
    return sample_of(light.surface.emissive, query, {position, normal, normal, error},
                     cap_pdf(*cap));
}

}  // namespace balmer
