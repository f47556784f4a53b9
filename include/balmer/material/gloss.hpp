#pragma once

#include "balmer/material/albedo_tables.hpp"
#include "balmer/material/fresnel.hpp"

namespace balmer {

/// The highlight of a dielectric, as glTF's KHR_materials_specular adjusts it: `tint` multiplies
/// the reflectance square on and fades out at the horizon, and `strength` scales the whole.
class Gloss {
public:
    Gloss(const Ggx& ggx, float ior, float strength)
        : plain_(albedo_tables.reflected_outside, RoughnessPosition(ggx), {ior, ior}),
          mirror_{albedo_tables.mirror, RoughnessPosition(ggx)},
          ior_(ior),
          strength_(strength) {}

    void tint(const Spectrum& tint) {
        const float square_on = square((ior_ - 1) / (ior_ + 1));
        lift_ = (clamp_to_unit(tint * square_on) - square_on) / (1 - square_on);
        highest_lift_ = max_lane(lift_);
    }

    float ior() const { return ior_; }
    float strength() const { return strength_; }

    Spectrum reflectance(float cosine) const {
        const float plain = fresnel_dielectric(cosine, ior_);
        return max(lift_ * (1 - plain) + plain, 0.0F) * strength_;
    }

    /// These two hold for the wavelength that is reflected most.
    float albedo(Vec3f w) const {
        return lifted(plain_.at(w), [&] { return mirror_.at(w); });
    }
    float mean_albedo() const {
        return lifted(plain_.mean(), [&] { return mirror_.mean(); });
    }

private:
    template <class MirrorAlbedo>
    float lifted(float plain, MirrorAlbedo mirror) const {
        if (highest_lift_ == 0) return plain * strength_;
        return std::clamp(mix(plain, mirror(), highest_lift_), 0.0F, 0.9999F) * strength_;
    }

    /// How far the tint takes Fresnel's reflectance towards 1.
    Spectrum lift_ = 0.0F;
    DielectricAlbedo<float> plain_;
    RoughAlbedo mirror_;
    float ior_, strength_, highest_lift_ = 0;
};

}  // namespace balmer
