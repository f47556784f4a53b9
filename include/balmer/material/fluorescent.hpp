#pragma once

#include "balmer/material/diffuse.hpp"
#include "balmer/spectrum/emission.hpp"

namespace balmer {

/// A dye that takes in photons and gives them out again diffusely, at wavelengths that do not
/// depend on those that came in. Transport changes the path's wavelengths, and the BSDF is then
/// white.
struct Fluorescent {
    /// Photons are counted by the energy that they would have at this wavelength.
    static constexpr float reference_nm = 550;

    /// The share of the light that the dye takes in.
    TextureId excitation;
    /// The power per nm that it gives out for each unit of `absorbed`.
    Emission glow;

    Spectrum absorbed(const TextureReader& textures) const {
        return textures.reflectance(excitation) * textures.wavelengths.nm / reference_nm;
    }

    Spectrum emitted(const TextureReader& textures) const {
        return glow.at(textures.palette.rows, textures.wavelengths);
    }
};

inline Sharpness sharpness_of(const Fluorescent& /*dye*/) { return Sharpness::none; }

inline DiffuseBsdf make_bsdf(const Fluorescent& /*dye*/, const Shading& /*shading*/) {
    return {1.0F};
}

}  // namespace balmer
