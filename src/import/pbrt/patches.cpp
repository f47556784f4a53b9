#include "patches.hpp"

#include "balmer/import/polygons.hpp"

namespace balmer::import::pbrt {
namespace {

template <class Value>
struct Bilinear {
    Value p00, p10, p01, p11;

    /// Exact at the corners, so that neighbouring patches share theirs.
    Value at(double u, double v) const {
        return (p00 * (1 - u) + p10 * u) * (1 - v) + (p01 * (1 - u) + p11 * u) * v;
    }
};

template <class Stored>
auto corners_of(const std::vector<Stored>& values, const Patch& patch) {
    const auto at = [&](int corner) { return cast<double>(values[patch[corner]]); };
    return Bilinear<decltype(at(0))>{at(0), at(1), at(2), at(3)};
}

/// Of no particular length.
Vec3d normal_of(const Bilinear<Vec3d>& patch, double u, double v) {
    return cross(patch.at(1, v) - patch.at(0, v), patch.at(u, 1) - patch.at(u, 0));
}

/// Cells along each side. Each strays by a quarter of the part of its twist that lies along the
/// normal, and that falls with their square.
std::uint32_t grid_steps(const Bilinear<Vec3d>& patch) {
    constexpr double tolerance = 1e-3;
    constexpr Vec2d places[] = {{0, 0}, {1, 0}, {0, 1}, {1, 1}, {0.5, 0.5}};
    const Vec3d twist = (patch.p11 - patch.p10) - (patch.p01 - patch.p00);
    double warp = 0;
    for (const auto [u, v] : places) {
        const Vec3d normal = normal_of(patch, u, v);
        if (length(normal) > 0) warp = std::max(warp, std::abs(dot(twist, normalize(normal))));
    }
    if (warp == 0) return 1;
    const double size =
        std::max({length(patch.p11 - patch.p00), length(patch.p10 - patch.p01), length(twist) / 2});
    return static_cast<std::uint32_t>(std::ceil(std::sqrt(warp / (4 * tolerance * size))));
}

void add_patch(model::Mesh& result, const model::Mesh& vertices, const Patch& patch) {
    const Bilinear<Vec3d> points = corners_of(vertices.positions, patch);
    const Bilinear<Vec2d> uvs = vertices.uvs.empty()
                                    ? Bilinear<Vec2d>{{0, 0}, {1, 0}, {0, 1}, {1, 1}}
                                    : corners_of(vertices.uvs, patch);
    const std::uint32_t steps = grid_steps(points);
    const auto normal_at = [&](double u, double v) {
        if (!vertices.normals.empty()) return corners_of(vertices.normals, patch).at(u, v);
        return steps == 1 ? Vec3d{} : normal_of(points, u, v);
    };
    for (std::uint32_t row = 0; row <= steps; ++row) {
        for (std::uint32_t column = 0; column <= steps; ++column) {
            const double u = static_cast<double>(column) / steps;
            const double v = static_cast<double>(row) / steps;
            const auto here = static_cast<std::uint32_t>(result.positions.size());
            result.positions.push_back(cast<float>(points.at(u, v)));
            result.normals.push_back(mesh::unit_or_zero(normal_at(u, v)));
            result.uvs.push_back(cast<float>(uvs.at(u, v)));
            if (row == steps || column == steps) continue;
            const std::uint32_t above = here + steps + 1;
            result.triangles.push_back({here, here + 1, above + 1});
            result.triangles.push_back({here, above + 1, above});
        }
    }
}

}  // namespace

double count_triangles(const model::Mesh& vertices, std::span<const Patch> patches) {
    double count = 0;
    for (const Patch& patch : patches) {
        count += 2.0 * square(grid_steps(corners_of(vertices.positions, patch)));
    }
    return count;
}

model::Mesh tessellate(const model::Mesh& vertices, std::span<const Patch> patches) {
    model::Mesh result{.anchor = vertices.anchor};
    for (const Patch& patch : patches) add_patch(result, vertices, patch);
    const bool all_flat = result.triangles.size() == 2 * patches.size();
    if (all_flat && vertices.normals.empty()) result.normals.clear();
    return result;
}

}  // namespace balmer::import::pbrt
