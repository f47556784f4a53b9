#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "balmer/math/frame.hpp"
#include "balmer/sampling/warps.hpp"

namespace balmer {

/// A cylindrical or spherical meter reads the mean illuminance on the surface of a small body of
/// that shape, and a semi-cylindrical one on the half that faces forward.
enum class MeterKind : std::uint8_t { planar, cylindrical, semi_cylindrical, spherical, luminance };
inline constexpr std::array<std::string_view, 5> meter_names{
    "planar", "cylindrical", "semi-cylindrical", "spherical", "luminance"};

/// A meter of no size, which casts no shadow.
struct Meter {
    MeterKind kind = MeterKind::planar;
    Vec3f position;
    /// It faces along z. A cylinder's axis is z too, and a half cylinder's is x.
    Framef frame;
    /// The height of the cap of directions that a luminance meter takes in.
    float cap = 0;

    /// The normal at a point of its surface, or where a luminance meter looks; evenly spread.
    Vec3f sample_direction(Vec2f u) const {
        switch (kind) {
            case MeterKind::planar:
                break;
            case MeterKind::cylindrical:
                return frame.x * std::cos(2 * pi * u.x) + frame.y * std::sin(2 * pi * u.x);
            case MeterKind::semi_cylindrical:
                return frame.y * std::cos(pi * u.x) + frame.z * std::sin(pi * u.x);
            case MeterKind::spherical:
                return sample_cap(u, 2);
            case MeterKind::luminance:
                return frame.from_local(sample_cap(u, cap));
        }
        return frame.z;
    }

    /// The illuminance that it reads in a beam of unit illuminance from the direction `wi`. A
    /// luminance meter reads none.
    float response(Vec3f wi) const {
        const Vec3f w = frame.to_local(wi);
        switch (kind) {
            case MeterKind::planar:
                return std::max(w.z, 0.0F);
            case MeterKind::cylindrical:
                return std::hypot(w.x, w.y) * inv_pi;
            case MeterKind::semi_cylindrical:
                return (std::hypot(w.y, w.z) + w.z) * inv_pi;
            case MeterKind::spherical:
                return 0.25F;
            case MeterKind::luminance:
                break;
        }
        return 0;
    }
};

}  // namespace balmer
