#pragma once

#include "balmer/geometry/shape.hpp"

namespace balmer {

/// A triangle of a mesh and, if it shares an edge with the next, that one too. Most meshes were
/// modelled in quads, and a quad is tested and stored more cheaply than its halves.
struct TrianglePair {
    std::uint32_t first = 0;
    /// Which corner of each is off the shared edge.
    std::array<std::uint8_t, 2> tips{};
    bool has_second = false;

    static TrianglePair at(std::span<const TriangleIndices> triangles, std::uint32_t first) {
        for (std::uint8_t i = 0; i < 9 && first + 1 < triangles.size(); ++i) {
            const TrianglePair pair{first, {std::uint8_t(i / 3), std::uint8_t(i % 3)}, true};
            const TriangleIndices s = pair.from_tip(triangles, 0);
            const TriangleIndices t = pair.from_tip(triangles, 1);
            if (s[1] == t[2] && s[2] == t[1]) return pair;
        }
        return {first};
    }

    std::uint32_t next() const { return first + (has_second ? 2 : 1); }

    /// At (0, 0), (1, 0), (1, 1) and (0, 1). A lone triangle repeats the last.
    std::array<std::uint32_t, 4> corners(std::span<const TriangleIndices> triangles) const {
        const auto [a, b, c] = from_tip(triangles, 0);
        return {a, b, has_second ? from_tip(triangles, 1)[0] : c, c};
    }

    ShapeLocation location_of(Vec2f place) const {
        const int half = static_cast<int>(has_second) & static_cast<int>(place.x + place.y > 1);
        const Vec2f own = half == 0 ? place : Vec2f{1, 1} - place;
        const float tip = 1 - own.x - own.y;
        const std::array weights{own.y, tip, own.x, own.y};
        return {first + half, {weights[2 - tips[half]], weights[3 - tips[half]], 0}};
    }

private:
    TriangleIndices from_tip(std::span<const TriangleIndices> triangles, int half) const {
        const TriangleIndices& triangle = triangles[first + half];
        const int tip = tips[half];
        return {triangle[tip], triangle[(tip + 1) % 3], triangle[(tip + 2) % 3]};
    }
};

inline std::span<const TriangleIndices> triangles_of(const MeshArrays& arrays, const Mesh& mesh) {
    return arrays.triangles.subspan(mesh.first_triangle, mesh.triangle_count);
}

}  // namespace balmer
