#include "swelling.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>
#include <vector>

#include <tbb/parallel_sort.h>

namespace balmer {
namespace {

double swelling_for(const Bounds& bounds, double thickness, Swelling swelling) {
    const float magnitude = max_component(max(abs(bounds.lower), abs(bounds.upper)));
    const double error = relative_error * (magnitude + swelling.remoteness);
    return swelling.steps * std::min(3 * error, 2e-3 * thickness);
}

}  // namespace

void swell(std::span<Vec3f> positions, std::span<const TriangleIndices> triangles,
           const Bounds& bounds, Swelling swelling) {
    std::vector<Vec3d> normals(positions.size());
    double volume = 0;
    double area = 0;
    for (const TriangleIndices& triangle : triangles) {
        const auto corner = [&](int i) {
            return cast<double>(positions[triangle[i % 3]]) - cast<double>(bounds.centre());
        };
        const Vec3d across = cross(corner(1) - corner(0), corner(2) - corner(0));
        const double size = length(across);
        if (size == 0) continue;
        volume += dot(corner(0), across) / 6;
        area += size / 2;
        for (int i = 0; i < 3; ++i) {
            const double angle =
                std::atan2(size, dot(corner(i + 1) - corner(i), corner(i + 2) - corner(i)));
            normals[triangle[i]] += across * (angle / size);
        }
    }
    if (area == 0) return;
    const double distance = swelling_for(bounds, 2 * std::abs(volume) / area, swelling);

    // Vertices at one place move together, so that no seam opens.
    std::vector<std::uint32_t> order(positions.size());
    std::iota(order.begin(), order.end(), 0);
    const auto key = [&](std::uint32_t i) {
        return std::tuple(positions[i].x, positions[i].y, positions[i].z, i);
    };
    tbb::parallel_sort(order, [&](std::uint32_t a, std::uint32_t b) { return key(a) < key(b); });
    for (auto first = order.begin(); first != order.end();) {
        const Vec3f place = positions[*first];
        const auto end = std::find_if(first, order.end(),
                                      [&](std::uint32_t i) { return positions[i] != place; });
        Vec3d normal;
        for (auto i = first; i != end; ++i) normal += normals[*i];
        const Vec3f shift =
            normal == Vec3d{} ? Vec3f{} : cast<float>(normalize(normal) * (1.5 * distance));
        for (; first != end; ++first) positions[*first] = place + shift;
    }
}

Transformd swelling_of(const Revolved& shape, Swelling swelling) {
    const Transformd& place = shape.object_from_unit;
    const double radius = length(place.x);
    const double height = length(place.z);
    const double distance = swelling_for(bounds_of(shape), radius, swelling);
    const double outwards = shape.flipped ? -distance : distance;
    const double wider = 1 + outwards / radius;
    return match(
        shape.profile,
        [&](const Sphere& sphere) {
            return sphere.is_whole() ? scaling({wider, wider, wider}) : Transformd{};
        },
        [&](const Disc&) {
            const double grown = 1 + distance / radius;
            return translation({0, 0, outwards / height}) * scaling({grown, grown, 1});
        },
        [&](const Cylinder&) {
            return translation({0, 0, -distance / height}) *
                   scaling({wider, wider, 1 + 2 * distance / height});
        },
        [](const Paraboloid&) { return Transformd{}; }, [](const Plane&) { return Transformd{}; });
}

}  // namespace balmer
