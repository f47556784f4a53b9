#pragma once

#include <optional>
#include <string>

#include <boost/variant2/variant.hpp>

#include "balmer/model/emission.hpp"
#include "balmer/model/medium.hpp"
#include "balmer/model/texture.hpp"

namespace balmer::model {

struct Material;
using MaterialId = Id<Material>;

/// GGX roughness along a surface's u and v. The distribution's alpha is the value raised to
/// `exponent`: 2 for the perceptual roughness of our own scenes, 1/2 or 1 for pbrt's.
struct Roughness {
    Input u = constant_input(0), v = constant_input(0);
    double exponent = 2;
};

struct Diffuse {
    Input reflectance = constant_input(0.5);
};

/// Reflects the same share at every angle.
struct Mirror {
    Input reflectance = constant_input(1);
};

struct ComplexIndex {
    Input eta, k;
};

/// A metal known only by its reflectance at normal incidence.
struct NormalReflectance {
    Input reflectance;
};

struct Conductor {
    boost::variant2::variant<ComplexIndex, NormalReflectance> optics;
    Roughness roughness;
};

/// The boundary of a solid whose normals point out.
struct Glass {
    Spectrum ior = ConstantSpectrum{1.5};
    Roughness roughness;
};

/// A clear layer on a base.
struct Coat {
    /// At least 1. A coat does not disperse; a spectrum is read at 550 nm.
    Spectrum ior = ConstantSpectrum{1.5};
    Roughness roughness;
    /// Of one crossing at right angles.
    double optical_depth = 0;
    /// Light that needs more bounces off the base to get out is lost, as in pbrt's random walk.
    std::optional<int> base_bounce_limit;
};

struct CoatedDiffuse {
    Input reflectance = constant_input(0.5);
    Coat coat;
};

/// Glows evenly on the side that the normals face. A flux holds for each object that uses it.
struct Emissive {
    Emission emission;
    bool two_sided = false;
    /// Multiplies the emission after its strength is set.
    TextureId pattern;
    /// A material, not itself emissive, for the light that falls on it. Without one it is black.
    MaterialId surface;
};

/// Does nothing to light. It only bounds a medium.
struct Invisible {};

struct Material {
    /// Empty if the file gave none.
    std::string name;
    boost::variant2::variant<Diffuse, Mirror, Conductor, Glass, CoatedDiffuse, Emissive, Invisible>
        kind;
    SourceLocation where;
    /// What fills a closed solid of glass or of an invisible material.
    MediumId interior;
    /// Where solids overlap, the higher priority wins, and among equals the smaller solid.
    int priority = 0;
};

}  // namespace balmer::model
