#pragma once

#include <optional>
#include <span>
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

/// A clear layer thin enough for light to interfere in it.
struct ThinFilm {
    Input thickness_nm = constant_input(400);
    Spectrum ior = ConstantSpectrum{1.33};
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
    std::optional<ThinFilm> film;
    /// Multiplies the reflectance at every angle.
    std::optional<Input> tint;
};

/// The boundary of a solid whose normals point out.
struct Glass {
    Spectrum ior = ConstantSpectrum{1.5};
    Roughness roughness;
    std::optional<ThinFilm> film;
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
    std::optional<ThinFilm> film;
    /// Whether the base tints light only once, as in Mitsuba's plastics.
    bool keeps_colour = false;
};

struct CoatedConductor {
    /// It has no film or tint.
    Conductor base;
    /// Its limit on bounces does not apply.
    Coat coat;
};

/// A film with air on both sides.
struct Bubble {
    ThinFilm film;
};

/// A sheet of glass as one surface.
struct Pane {
    Spectrum ior = ConstantSpectrum{1.5};
    /// Of the whole pane at right angles. It is held to what a clear pane passes.
    std::optional<Input> transmittance;
};

/// Scatters diffusely to both sides.
struct Translucent {
    Input reflectance = constant_input(0.25), transmittance = constant_input(0.25);
};

struct BlinnPhong {
    Input diffuse = constant_input(0.5), specular = constant_input(0.1);
    double exponent = 100;
};

/// glTF's metallic-roughness material. What it transmits enters a solid, whose `ior` is no texture
/// but may disperse, unless it is a thin wall.
struct Principled {
    Input base_colour = constant_input(0.8), metallic = constant_input(0);
    Input roughness = constant_input(0.5), ior = constant_input(1.5), specular = constant_input(1);
    Input transmission = constant_input(0);
    Input sheen = constant_input(0), sheen_roughness = constant_input(0.5);
    Input clear_coat = constant_input(0), clear_coat_roughness = constant_input(0);
    /// Multiplies a dielectric's reflectance square on, and may pass 1.
    Input specular_colour = constant_input(1);
    bool is_thin = false;
    /// The share of the base that `film` covers.
    Input iridescence = constant_input(0);
    ThinFilm film;
};

/// A dye on a diffuse base.
struct Fluorescent {
    /// Of the light that the dye leaves.
    Input reflectance = constant_input(0.5);
    /// The share that the dye takes in. A table is `zero_outside`.
    Spectrum excitation;
    /// The shape of the glow. It has power, and no lines.
    Spectrum emission;
    /// Photons out for each photon in.
    double quantum_yield = 1;
};

/// `first` where `amount` is 0, and `second` where it is 1. Made by `mix_of`.
struct Mix {
    static constexpr int deepest = 8;
    MaterialId first, second;
    Input amount;
    /// One more than that of the deeper of its parts.
    int depth = 1;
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
    boost::variant2::variant<Diffuse, Mirror, Conductor, Glass, CoatedDiffuse, CoatedConductor,
                             Bubble, Pane, Translucent, BlinnPhong, Principled, Fluorescent, Mix,
                             Emissive, Invisible>
        kind;
    SourceLocation where;
    /// What fills a closed solid of glass or of an invisible material.
    MediumId interior;
    /// Where solids overlap, the higher priority wins, and among equals the smaller solid.
    int priority = 0;
    /// The share of the surface that is not holes.
    std::optional<Input> opacity;
    std::optional<Relief> relief;
};

/// Throws an `InputError` if either part cannot be mixed, or if mixes nest too deep.
Mix mix_of(std::span<const Material> materials, MaterialId first, MaterialId second, Input amount,
           const SourceLocation& where);

/// Throws if `depth` is too great. An importer counts the mixes that it is in the middle of
/// reading, so that one which contains itself ends here.
void check_mix_depth(int depth, const SourceLocation& where);

}  // namespace balmer::model
