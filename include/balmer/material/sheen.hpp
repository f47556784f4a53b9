#pragma once

#include "balmer/math/vector.hpp"

namespace balmer {

/// The glint of fibres that stand on end, without the cosine: the distribution of Estevez and Kulla
/// 2017 with the visibility of Neubelt and Pettineo 2013, as glTF's KHR_materials_sheen allows.
inline float sheen_lobe(float alpha, Vec3f wo, Vec3f wi) {
    const Vec3f half = normalize(wo + wi);
    const float fibres = (2 + 1 / alpha) * std::pow(square(half.x) + square(half.y), 0.5F / alpha);
    return fibres / (8 * pi * (wo.z + wi.z - wo.z * wi.z));
}

}  // namespace balmer
