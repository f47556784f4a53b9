#pragma once

#include <vector>

#include "finish.hpp"

namespace balmer::quick {

/// Where a ray has met a surface.
struct Spot {
    Id<Object> object;
    SurfacePoint point;
    /// Back along the ray.
    Vec3f wo;

    bool is_front() const { return dot(wo, point.normal) >= 0; }
    /// The shading normal, on the ray's side.
    Vec3f normal() const { return is_front() ? point.shading_normal : -point.shading_normal; }
};

/// What one light would give a point if nothing were in the way.
struct Incidence {
    /// Towards the light.
    Vec3f direction;
    /// Where a shadow ray stops, unless the light is infinitely far.
    Maybe<Vec3f> end;
    /// Square to the direction.
    Spectrum irradiance;
};

/// A scene's materials and lights in the terms of a classic ray tracer.
class Shader {
public:
    virtual ~Shader() = default;

    virtual void add_relief(Spot& spot) const = 0;
    virtual Finish finish_at(const Spot& spot) const = 0;
    virtual Spectrum emitted(const Spot& spot) const = 0;
    /// Appends the lights. If there are too many, `u` picks some to stand for all.
    virtual void add_lights(const Spot& spot, float u, std::vector<Incidence>& lights) const = 0;
    virtual Spectrum ambient(Vec3f normal) const = 0;
    virtual Spectrum background(Vec3f direction) const = 0;
    /// What stands for a ray that is too deep to be traced.
    virtual Spectrum past_depth_limit() const = 0;
    /// Whether any surface may let a shadow ray through.
    virtual bool has_clear_surfaces() const = 0;
    /// For a shadow ray: through the surface, and over the distance before it.
    virtual Spectrum transmittance(const Spot& spot, float distance) const = 0;
    /// What a ray keeps of its light over the distance that it has come to the spot.
    virtual Spectrum kept_on_way(const Spot& spot, float distance) const = 0;
    virtual Vec3f pixel_of(const Spectrum& radiance) const = 0;
};

}  // namespace balmer::quick
