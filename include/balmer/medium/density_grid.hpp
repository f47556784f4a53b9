#pragma once

#include <cmath>
#include <span>

#include "balmer/geometry/segment.hpp"
#include "balmer/math/transform.hpp"

namespace balmer {

/// A box of numbers, with x varying fastest.
struct Lattice {
    std::size_t first = 0;
    Vec3<int> size;

    std::size_t index_of(Vec3<int> cell) const {
        return first + (static_cast<std::size_t>(cell.z) * size.y + cell.y) * size.x + cell.x;
    }

    /// Zero outside.
    float at(std::span<const float> values, Vec3<int> cell) const {
        const bool inside = cell.x >= 0 && cell.y >= 0 && cell.z >= 0 && cell.x < size.x &&
                            cell.y < size.y && cell.z < size.z;
        return inside ? values[index_of(cell)] : 0;
    }
};

/// Densities at the centres of the cells of a unit cube.
struct DensityGrid {
    Transformf cube_from_render;
    Lattice densities;
    /// A coarser lattice of the highest density in each of its cells.
    Lattice ceilings;

    float density(std::span<const float> values, Vec3f point) const {
        const Vec3f p =
            cube_from_render.point(point) * cast<float>(densities.size) - Vec3f{0.5F, 0.5F, 0.5F};
        const Vec3f corner{std::floor(p.x), std::floor(p.y), std::floor(p.z)};
        const Vec3f t = p - corner;
        const auto edge = [&](int y, int z) {
            const Vec3<int> cell = cast<int>(corner) + Vec3<int>{0, y, z};
            return mix(densities.at(values, cell), densities.at(values, cell + Vec3<int>{1, 0, 0}),
                       t.x);
        };
        return mix(mix(edge(0, 0), edge(1, 0), t.y), mix(edge(0, 1), edge(1, 1), t.y), t.z);
    }

    /// Calls `visit(start, end, ceiling)` for each coarse cell on the segment, until it gives false
    /// (Amanatides and Woo 1987).
    template <class Visit>
    void for_each_stretch(std::span<const float> values, const Segment& segment,
                          Visit visit) const {
        const Vec3f size = cast<float>(ceilings.size);
        const Vec3f origin = cube_from_render.point(segment.origin) * size;
        const Vec3f step = cube_from_render.vector(segment.direction) * size;
        float start = 0;
        float end = segment.length;
        for (int axis = 0; axis < 3; ++axis) {
            const float a = -origin[axis] / step[axis];
            const float b = (size[axis] - origin[axis]) / step[axis];
            start = std::max(start, std::min(a, b));
            end = std::min(end, std::max(a, b));
        }
        if (!(start < end)) return;

        Vec3<int> cell =
            min(max(cast<int>(origin + step * start), {}), ceilings.size - Vec3<int>{1, 1, 1});
        const auto exit_by = [&](int axis) {
            if (step[axis] == 0) return infinity;
            return (static_cast<float>(cell[axis] + (step[axis] > 0 ? 1 : 0)) - origin[axis]) /
                   step[axis];
        };
        while (start < end) {
            const Vec3f exits{exit_by(0), exit_by(1), exit_by(2)};
            const int axis =
                exits.x < exits.y ? (exits.x < exits.z ? 0 : 2) : (exits.y < exits.z ? 1 : 2);
            const float stop = std::clamp(exits[axis], start, end);
            if (!visit(start, stop, ceilings.at(values, cell))) return;
            start = stop;
            cell[axis] += step[axis] > 0 ? 1 : -1;
            if (cell[axis] < 0 || cell[axis] >= ceilings.size[axis]) return;
        }
    }
};

}  // namespace balmer
