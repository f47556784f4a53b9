#pragma once

#include "balmer/geometry/surface_point.hpp"
#include "balmer/material/bsdf.hpp"
#include "balmer/math/frame.hpp"

namespace balmer {

/// A surface point as one path meets it, with the frame that BSDFs work in.
struct Vertex {
    const SurfacePoint& point;
    /// Back along the path.
    Vec3f wo;
    bool from_front;
    Framef frame;

    Vertex(const SurfacePoint& surface, Vec3f ray_direction)
        : point(surface),
          wo(-ray_direction),
          from_front(dot(wo, point.shading_normal) > 0),
          frame(Framef::about(from_front ? point.shading_normal : -point.shading_normal,
                              point.along_u)) {}

    Shading shading(const Palette& palette, const Wavelengths& wavelengths,
                    Transport transport) const {
        Vec3f local = frame.to_local(wo);
        local.z = std::max(local.z, 1e-6F);
        return {{palette, wavelengths, point.uv}, local, from_front, transport};
    }

    /// Whether leaving by `wi` goes through the true surface. A tilted shading normal can reflect
    /// a path that way, which would leak light through an opaque wall.
    bool crosses(Vec3f wi) const {
        return (dot(wo, point.normal) > 0) != (dot(wi, point.normal) > 0);
    }
};

}  // namespace balmer
