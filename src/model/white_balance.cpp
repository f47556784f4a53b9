#include "balmer/model/white_balance.hpp"

#include "balmer/model/named_spectra.hpp"

namespace balmer::model {

Spectrum white_light_of(double kelvin) {
    return kelvin < 4000 ? BlackbodySpectrum{kelvin} : daylight(kelvin);
}

std::optional<Transformd> white_balance(const Spectrum& lamp, Vec2d white) {
    // Lam's Bradford matrix, of 1985.
    constexpr Transformd cones_from_xyz{
        {0.8951, -0.7502, 0.0389}, {0.2664, 1.7135, -0.0685}, {-0.1614, 0.0367, 1.0296}};
    constexpr double weakest_response = 1e-3;
    const Vec3d xyz = emission_xyz(lamp);
    if (!(xyz.y > 0)) return std::nullopt;
    const Vec3d from = cones_from_xyz.vector(xyz / xyz.y);
    if (std::min({from.x, from.y, from.z}) < weakest_response) return std::nullopt;
    const Vec3d to =
        cones_from_xyz.vector(Vec3d{white.x, white.y, 1 - white.x - white.y} / white.y);
    return inverse(cones_from_xyz) * scaling({to.x / from.x, to.y / from.y, to.z / from.z}) *
           cones_from_xyz;
}

}  // namespace balmer::model
