#pragma once

#include "balmer/material/bsdf.hpp"
#include "balmer/material/fresnel.hpp"
#include "balmer/material/thin_film.hpp"

namespace balmer {

/// Two parallel faces in air, too close together to shift a ray: a window's pane or a bubble's
/// wall.
struct Sheet {
    /// With a thickness, the faces interfere. Without one, their intensities add.
    ThinFilm body;
    /// Of a pane as a whole at right angles, as a data sheet gives it. Without it the pane is
    /// clear.
    TextureId transmittance;
};

class SheetBsdf {
public:
    static constexpr bool transmits = true;

    [[gnu::noinline]] SheetBsdf(const Sheet& sheet, const Shading& shading) : wo_(shading.wo) {
        const bool interferes = bool(sheet.body.thickness_nm);
        if (interferes) {
            reflected_ = sheet.body.read(shading.textures, 1.0F).reflectance(wo_.z, 1.0F);
            passed_ = 1.0F - reflected_;
        } else {
            sum_intensities(sheet, shading.textures);
        }
        const Spectrum& odds = shading.textures.wavelengths.hero_odds;
        const float back = dot(reflected_, odds);
        // A bubble's faint reflection is all that there is to see of it.
        reflect_chance_ =
            back > 0 ? std::max(back / (back + dot(passed_, odds)), interferes ? 0.2F : 0) : 0;
    }

    static bool is_sharp() { return true; }
    static BsdfValue evaluate(Vec3f /*wi*/) { return {}; }
    Spectrum undeflected() const { return passed_; }

    Maybe<BsdfSample> sample(const Sample& u) const {
        if (u.third < reflect_chance_) {
            return BsdfSample{mirrored(wo_), reflected_ / reflect_chance_, infinity, Lobe::glossy};
        }
        return BsdfSample{.wi = -wo_,
                          .weight = passed_ / (1 - reflect_chance_),
                          .pdf = infinity,
                          .lobe = Lobe::transmission,
                          .is_undeflected = true};
    }

private:
    /// The share that survives one crossing at right angles, from the root of a quadratic in it.
    static Spectrum inner_transmittance(const Spectrum& whole, const Spectrum& ior) {
        const Spectrum face = square((ior - 1.0F) / (ior + 1.0F));
        const Spectrum both = square(1.0F - face);
        return min(whole * 2.0F / (sqrt(square(both) + square(face * whole * 2.0F)) + both), 1.0F);
    }

    /// A ray keeps its polarisation between the faces, so s and p each have their own series.
    void sum_intensities(const Sheet& sheet, const TextureReader& textures) {
        const Spectrum ior = textures(sheet.body.ior);
        Spectrum crossing = 1.0F;
        if (sheet.transmittance) {
            const Spectrum inner =
                inner_transmittance(textures.reflectance(sheet.transmittance), ior);
            const Spectrum cos2 = max(1.0F - (1 - square(wo_.z)) / square(ior), 1e-12F);
            crossing = if_positive(inner, exp(log(inner) / sqrt(cos2)), 0.0F);
        }
        const Polarised<Spectrum> faces = fresnel_polarised(wo_.z, ior);
        for (const Spectrum& face : {faces.s, faces.p}) {
            const Spectrum through =
                square(1.0F - face) * crossing / max(1.0F - square(face * crossing), 1e-12F);
            passed_ += through * 0.5F;
            reflected_ += face * (through * crossing + 1.0F) * 0.5F;
        }
    }

    Spectrum reflected_ = 0.0F, passed_ = 0.0F;
    Vec3f wo_;
    float reflect_chance_;
};

inline Sharpness sharpness_of(const Sheet& /*sheet*/) { return Sharpness::whole; }

inline SheetBsdf make_bsdf(const Sheet& sheet, const Shading& shading) { return {sheet, shading}; }

}  // namespace balmer
