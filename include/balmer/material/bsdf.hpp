#pragma once

#include <concepts>
#include <cstdint>
#include <optional>

#include "balmer/material/refractive_index.hpp"
#include "balmer/sampling/sobol.hpp"
#include "balmer/texture/texture.hpp"

namespace balmer {

// A BSDF is built for one hit, and works in a frame whose z is the shading normal turned towards
// where the path came from. So `wo`, which points back along the path, has z > 0. `wi` points to
// where the path goes next, and has z < 0 if it goes through. Values include |wi.z|, and densities
// are per solid angle, averaged over the wavelengths that could be the hero.

/// What a path carries: radiance if it began at a sensor, importance if at a light. Only radiance
/// is compressed by refraction.
enum class Transport : std::uint8_t { radiance, importance };

enum class Lobe : std::uint8_t { none, diffuse, glossy, transmission, volume };

/// How many of a material's lobes are sharp: none, some or may be, or all.
enum class Sharpness : std::uint8_t { none, part, whole };

/// All that a material needs to build its BSDF.
struct Shading {
    TextureReader textures;
    Vec3f wo;
    /// Whether the path arrives on the side that the surface faces.
    bool from_front = true;
    Transport transport = Transport::radiance;
    /// What the surface's front lies in, if not a vacuum.
    const RefractiveIndex* outer_ior = nullptr;
};

/// The scattering into one direction, leaving out sharp lobes.
struct BsdfValue {
    Spectrum value = 0.0F;
    float pdf = 0;
    /// The one that gives most of the value.
    Lobe lobe = Lobe::none;
};

struct BsdfSample {
    Vec3f wi;
    /// The value over the density.
    Spectrum weight;
    /// Infinite for a sharp lobe, which no other technique can sample.
    float pdf = 0;
    Lobe lobe = Lobe::none;
    /// The index beyond the surface over that before it, if the path went through.
    float eta = 1;
    /// The density of this sample had each lane been the hero, over `pdf`.
    Spectrum hero_evidence = 1.0F;
    /// Straight through a thin sheet, as shadow rays go too. A BSDF that gives such samples says
    /// what share goes that way with `undeflected()`.
    bool is_undeflected = false;

    bool is_sharp() const { return pdf == infinity; }
};

/// One that is both diffuse and glossy also has `diffuse_part(wi)`, for the lobe passes.
template <class T>
concept Bsdf = requires(const T& bsdf, Vec3f wi, const Sample& u) {
    { bsdf.transmits } -> std::convertible_to<bool>;
    // Whether all its lobes are sharp, so that sampling a light is pointless.
    { bsdf.is_sharp() } -> std::same_as<bool>;
    { bsdf.evaluate(wi) } -> std::same_as<BsdfValue>;
    // The pair of `u` picks a direction, and its third number a lobe.
    { bsdf.sample(u) } -> std::same_as<Maybe<BsdfSample>>;
};

/// The sample for a direction that was drawn with the density in `at`.
inline Maybe<BsdfSample> weighted(Vec3f wi, const BsdfValue& at) {
    if (!(at.pdf > 0)) return std::nullopt;
    return BsdfSample{wi, at.value / at.pdf, at.pdf, at.lobe};
}

inline Vec3f mirrored(Vec3f w) { return {-w.x, -w.y, w.z}; }
inline Vec3f reflect(Vec3f w, Vec3f normal) { return normal * (2 * dot(w, normal)) - w; }

}  // namespace balmer
