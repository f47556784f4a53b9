#pragma once

#include <boost/variant2/variant.hpp>

#include "balmer/light/sphere_maps.hpp"
#include "balmer/model/emission.hpp"
#include "balmer/model/medium.hpp"
#include "balmer/model/motion.hpp"
#include "balmer/model/sky.hpp"
#include "balmer/model/texture.hpp"

namespace balmer::model {

// Each light is given in its own space: at the origin, with +z as its axis or zenith.

struct PointLight {
    Emission emission;
};

/// Shines along +z: fully out to the inner angle from the axis, then fading by a smoothstep of the
/// cosine to nothing at the outer one.
struct SpotLight {
    Emission emission;
    double inner_degrees = 25, outer_degrees = 30;
    /// Whether it fades by a square instead, as in glTF.
    bool is_quadratic = false;
};

/// A point light whose intensity is multiplied by a picture of the sphere of directions, read as
/// plain numbers. A flux is what leaves after that; `candela` is that of a texel of 1.
struct GoniometricLight {
    Emission emission;
    ImageFile file;
    SphereLayout layout = SphereLayout::equal_area;
};

/// A slide projector along +z. Its picture, with +x to the right and +y up, multiplies the
/// intensity. A flux is what leaves after that; `candela` is that of a white texel.
struct ProjectorLight {
    Emission emission;
    ImageFile file;
    /// Across the picture's shorter side.
    double fov_degrees = 90;
    /// Whether the intensity rises off the axis, so that a screen is lit evenly.
    bool is_even = false;
};

/// Lies towards +z. With a diameter it is a disc in the sky, which casts soft shadows.
struct DistantLight {
    Emission emission;
    double diameter_degrees = 0;
};

struct UniformEnvironment {
    Emission emission;
};

/// Linear in z from the horizon to each pole. Each stop is given as a luminance.
struct GradientEnvironment {
    Emission zenith, horizon, nadir;
};

using balmer::SphereLayout;

struct ImageEnvironment {
    ImageFile file;
    SphereLayout layout = SphereLayout::latitude_longitude;
    /// The luminance of a texel of (1, 1, 1), or the lux that the picture gives.
    Unit unit = Unit::luminance;
    double amount = 1;
    /// What the plane that gets the lux faces, in the picture's space.
    Vec3d zenith{0, 0, 1};
};

struct Light {
    boost::variant2::variant<PointLight, SpotLight, GoniometricLight, ProjectorLight, DistantLight,
                             UniformEnvironment, GradientEnvironment, ImageEnvironment, Sky>
        kind;
    /// Places and aims the light, as at the middle of the shutter. Any stretch is ignored; a
    /// mirroring is kept.
    Motion world_from_light;
    SourceLocation where;
    /// The medium round a point, for formats that name it.
    MediumId medium;
    /// The light group of those of its emissions that name none.
    std::string group;
    /// Whether its format leaves the surroundings to the viewer, as glTF does.
    bool expects_surroundings = false;
};

}  // namespace balmer::model
