#include "balmer/model/white_balance.hpp"

#include "balmer/model/named_spectra.hpp"
#include "balmer/spectrum/adaptation.hpp"

namespace balmer::model {

Spectrum white_light_of(double kelvin) {
    return kelvin < 4000 ? BlackbodySpectrum{kelvin} : daylight(kelvin);
}

std::optional<Transformd> white_balance(const Spectrum& lamp, Vec2d white) {
    return white_balance_of_xyz(emission_xyz(lamp), white);
}

std::optional<Transformd> white_balance_of_xyz(Vec3d xyz, Vec2d white) {
    constexpr double weakest_response = 1e-3;
    if (!(xyz.y > 0)) return std::nullopt;
    const Vec3d from = cones_from_xyz.vector(xyz / xyz.y);
    if (std::min({from.x, from.y, from.z}) < weakest_response) return std::nullopt;
    return adaptation(xyz / xyz.y, xyz_of_chromaticity(white));
}

}  // namespace balmer::model
