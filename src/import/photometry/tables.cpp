#include "tables.hpp"

#include <algorithm>
#include <map>

namespace balmer::import::photometry {
namespace {

IntensityTable view_of(const StoredTable& stored) {
    return {stored.horizontal, stored.vertical, stored.values};
}

/// H and V, in degrees.
Vec2f axis_angles(AxisSystem system, Vec3d direction) {
    const double ahead = -direction.z;
    const double right = -direction.y;
    const double up = direction.x;
    const Vec2d angles = system == AxisSystem::a ? Vec2d{std::atan2(right, ahead), std::asin(up)}
                                                 : Vec2d{std::asin(right), std::atan2(up, ahead)};
    return cast<float>(angles * (180 / std::numbers::pi));
}

float value_at(const StoredTable& stored, Vec2f angles) {
    if (stored.horizontal.front() == 0) angles.x = std::abs(angles.x);
    const Bracket h = Bracket::among(stored.horizontal, angles.x);
    const Bracket v = Bracket::among(stored.vertical, angles.y);
    if (!h.is_inside() || !v.is_inside()) return 0;
    const IntensityTable table = view_of(stored);
    return mix(v.of(table.plane(h.first)), v.of(table.plane(h.second)), h.share);
}

}  // namespace

void unfold(const StoredTable& stored, Mirrors mirrors, model::Photometry& photometry) {
    std::map<float, std::size_t> planes;
    for (std::size_t i = 0; i < stored.horizontal.size(); ++i) {
        const auto add = [&](float c) { planes.emplace(std::fmod(c + 720, 360.0F), i); };
        const float c = stored.horizontal[i];
        add(c);
        if (mirrors.c0_c180) add(-c);
        if (mirrors.c90_c270) add(180 - c);
        if (mirrors.c0_c180 && mirrors.c90_c270) add(180 + c);
    }
    photometry.gamma_degrees = stored.vertical;
    for (const auto& [c, index] : planes) {
        const std::span<const float> values = view_of(stored).plane(index);
        photometry.c_degrees.push_back(c);
        photometry.intensities.append_range(values);
    }
}

void resample(const StoredTable& stored, AxisSystem system, model::Photometry& photometry) {
    float finest = 2;
    float widest = 0;
    for (const std::vector<float>* angles : {&stored.horizontal, &stored.vertical}) {
        for (std::size_t i = 1; i < angles->size(); ++i)
            finest = std::min(finest, (*angles)[i] - (*angles)[i - 1]);
        widest = std::max({widest, -angles->front(), angles->back()});
    }
    const int steps_per_degree = std::min(static_cast<int>(std::ceil(4 / finest)), 20);
    for (int i = 0; i <= (widest <= 90 ? 90 : 180) * steps_per_degree; ++i)
        photometry.gamma_degrees.push_back(static_cast<float>(i) / steps_per_degree);
    for (int c = 0; c < 360; ++c) {
        photometry.c_degrees.push_back(static_cast<float>(c));
        for (const float gamma : photometry.gamma_degrees) {
            photometry.intensities.push_back(
                value_at(stored, axis_angles(system, photometric_direction(c, gamma))));
        }
    }
}

}  // namespace balmer::import::photometry
