#pragma once

#include <cstdint>

namespace balmer {

/// A set of the kinds below.
using RayKinds = std::uint8_t;

/// A stretch of a path is named by what happens at its end nearer the camera, whichever way it was
/// traced. The stretch from a lamp to a lobe that is not sharp is blocked as a shadow ray.
namespace rays {
inline constexpr RayKinds camera = 1, diffuse = 2, glossy = 4, transmission = 8, volume = 16;
inline constexpr RayKinds shadow = 32;
inline constexpr RayKinds scattered = diffuse | glossy | transmission | volume;
inline constexpr RayKinds all = camera | scattered | shadow;
}  // namespace rays

/// Either kind stands for something in a photograph, so the camera sees a hole in its place.
enum class Matte : std::uint8_t { none, holdout, shadow_catcher };

struct Visibility {
    RayKinds hidden_from = 0;
    Matte matte = Matte::none;

    bool hides_from(RayKinds kinds) const { return (hidden_from & kinds) != 0; }
    bool is_plain() const { return hidden_from == 0 && matte == Matte::none; }
    /// Whether the camera sees the surface itself.
    bool is_shown() const { return !hides_from(rays::camera) && matte == Matte::none; }
};

}  // namespace balmer
