#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "balmer/math/vector.hpp"
#include "balmer/spectrum/sigmoid.hpp"

namespace balmer {

/// Sigmoids fitted to linear Rec.709 reflectances under D65, by tools/tables/rgb_table.cpp. As in
/// Jakob and Hanika's paper, a colour is filed under its largest channel, then that channel's value
/// (its brightness), then the ratios to it of the next and the last channel in cyclic order.
namespace rgb_table {

/// Along each axis. The count is odd so that `sigmoid_for_unbounded` lands on a node.
inline constexpr int nodes = 37;
inline constexpr int size = 3 * nodes * nodes * nodes * 3;
extern const float coefficients[size];

/// Coefficients grow without bound towards black. Colours darker than this, which lies just past
/// the fourth node, are a brighter one scaled down.
inline constexpr float darkest = 0.0245F;

constexpr int offset_of(int largest, int level, int next, int last) {
    return (((largest * nodes + level) * nodes + next) * nodes + last) * 3;
}

/// Nodes crowd towards 0 and 1, where spectra change fastest.
inline float position_of(float value) {
    return (std::sqrt(value) - std::sqrt(1 - value) + 1) * (0.5F * (nodes - 1));
}

/// Entries are stored times this, which cancels their growth and so lets them blend well.
inline float smoothing_factor(float brightness, float next, float last) {
    return std::sqrt(brightness * (1 - brightness * next * last));
}

inline Vec3f interpolate(int largest, Vec3f position) {
    const Vec3<int> cell = min(cast<int>(position), {nodes - 2, nodes - 2, nodes - 2});
    const Vec3f weight = position - cast<float>(cell);
    const float* corner = coefficients + offset_of(largest, cell.x, cell.y, cell.z);
    const auto edge = [&](int level, int next) {
        const float* c = corner + offset_of(0, level, next, 0);
        return mix(Vec3f{c[0], c[1], c[2]}, Vec3f{c[3], c[4], c[5]}, weight.z);
    };
    return mix(mix(edge(0, 0), edge(0, 1), weight.y), mix(edge(1, 0), edge(1, 1), weight.y),
               weight.x);
}

/// The spectrum of `rgb`, with the shape that its hue has at `brightness`. No channel is negative.
inline Sigmoid look_up(Vec3f rgb, float brightness) {
    if (rgb.x == rgb.y && rgb.y == rgb.z) return {.scale = 2 * rgb.x};
    const float peak = max_component(rgb);
    // No branches here: texels would make them unpredictable.
    const int largest = int{rgb.x != peak} * (1 + int{rgb.y != peak});
    const float cycle[] = {rgb.y, rgb.z, rgb.x, rgb.y};
    const float next = cycle[largest] / peak;
    const float last = cycle[largest + 1] / peak;
    const Vec3f c =
        interpolate(largest, {position_of(brightness), position_of(next), position_of(last)}) /
        smoothing_factor(brightness, next, last);
    return {c.x, c.y, c.z, peak / brightness};
}

/// NaN becomes 0, so that no input can index outside the table.
inline Vec3f clamped(Vec3f rgb, float highest) {
    return min(max(Vec3f{}, rgb), {highest, highest, highest});
}

}  // namespace rgb_table

/// A smooth spectrum within [0, 1] for a linear Rec.709 colour, which is clamped to [0, 1]. Greys
/// are exactly flat.
inline Sigmoid sigmoid_for_reflectance(Vec3f rgb) {
    rgb = rgb_table::clamped(rgb, 1);
    return rgb_table::look_up(rgb, std::max(max_component(rgb), rgb_table::darkest));
}

/// The same for a colour of any size: the spectrum of rgb / (2 max), times 2 max. Negative channels
/// count as 0.
inline Sigmoid sigmoid_for_unbounded(Vec3f rgb) {
    constexpr float highest = std::numeric_limits<float>::max() / 4;
    return rgb_table::look_up(rgb_table::clamped(rgb, highest), 0.5F);
}

}  // namespace balmer
