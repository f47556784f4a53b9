#pragma once

#include "balmer/math/scalar.hpp"
#include "balmer/spectrum/spectrum.hpp"

namespace balmer {

// `cosine` is that of the angle of incidence, and is above zero. `eta` is the index beyond the
// surface over that before it. Light is unpolarised unless the name says otherwise.

template <class Value>
struct Polarised {
    Value s, p;
};

/// `Cosine` and `Value` are numbers or spectra. Past the critical angle the result is 1.
template <class Cosine, class Value>
Polarised<Value> fresnel_polarised(const Cosine& cosine, const Value& eta) {
    const Value eta_squared = square(eta);
    const Value eta_cos_refracted = safe_sqrt(eta_squared - 1.0F + square(cosine));
    const Value s = (cosine - eta_cos_refracted) / (cosine + eta_cos_refracted);
    const Value p =
        (eta_squared * cosine - eta_cos_refracted) / (eta_squared * cosine + eta_cos_refracted);
    return {square(s), square(p)};
}

template <class Cosine, class Value>
Value fresnel_dielectric(const Cosine& cosine, const Value& eta) {
    const Polarised<Value> reflected = fresnel_polarised(cosine, eta);
    return (reflected.s + reflected.p) * 0.5F;
}

/// One less `fresnel_dielectric`, for when the refracted cosine is known. Near the critical angle
/// floats cannot recover that from `cosine`.
inline Spectrum fresnel_transmitted(const Spectrum& cosine, const Spectrum& cos_refracted,
                                    const Spectrum& eta) {
    const Spectrum s = square(cosine + eta * cos_refracted);
    const Spectrum p = square(eta * cosine + cos_refracted);
    return eta * cosine * cos_refracted * 2.0F * (1.0F / s + 1.0F / p);
}

/// For the complex index eta + ik, written in real numbers (Born and Wolf, Principles of Optics).
inline Spectrum fresnel_conductor(float cosine, const Spectrum& eta, const Spectrum& k) {
    const float cos2 = square(cosine);
    const float sin2 = std::max(1 - cos2, 1e-12F);
    // Not in terms of sin2, which rounds to 1 near the horizon.
    const Spectrum real = square(eta) - 1.0F - square(k) + cos2;
    const Spectrum modulus = sqrt(square(real) + square(eta * k) * 4.0F);
    const Spectrum cross_term = safe_sqrt((modulus + real) * 0.5F) * (2 * cosine);
    const Spectrum s_sum = modulus + cos2;
    const Spectrum p_sum = modulus * cos2 + square(sin2);
    // The mean of s and p, where p = s (p_sum - cross sin²) / (p_sum + cross sin²).
    return max(s_sum - cross_term, 0.0F) / (s_sum + cross_term) *
           (p_sum / (p_sum + cross_term * sin2));
}

}  // namespace balmer
