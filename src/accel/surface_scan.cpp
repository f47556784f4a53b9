#include "surface_scan.hpp"

namespace balmer {
namespace {

/// By an estimate from scenes of a few dozen patches, Embree is as quick beyond this many.
constexpr std::size_t most_patches = 128;
constexpr std::size_t patches_per_round_shape = 4;

/// Neighbours overlap by a little more than rounding, so that no ray slips between them.
constexpr float overlap = relative_error / 2;

/// Whether the fourth corner lies, to within rounding, where that of a parallelogram would.
bool completes(const Triangle& t, Vec3f fourth) {
    const Facet facet = facet_of(t);
    const Vec3f gap = (fourth - t.b) - (t.c - t.a);
    return length(gap) < overlap * std::min(length(t.b - t.a), length(t.c - t.a)) &&
           std::abs(dot(gap, facet.normal)) <= facet.error / 8;
}

}  // namespace

/// Stored by coordinate, so that loops over them compile to SIMD.
struct SurfaceScan::Rays {
    static constexpr std::size_t most = 256;
    static constexpr std::int32_t nothing = -1;
    using Column = std::array<float, most>;

    explicit Rays(std::span<const Segment> segments)
        : count(std::min(segments.size(), most)), padded((count + 15) / 16 * 16) {
        for (std::size_t i = 0; i < padded; ++i) {
            const Segment& segment = segments[std::min(i, count - 1)];
            x[i] = segment.origin.x, y[i] = segment.origin.y, z[i] = segment.origin.z;
            dx[i] = segment.direction.x, dy[i] = segment.direction.y, dz[i] = segment.direction.z;
            reach[i] = segment.length;
            nearest[i] = nothing;
        }
    }

    Vec3f origin(std::size_t i) const { return {x[i], y[i], z[i]}; }
    Vec3f direction(std::size_t i) const { return {dx[i], dy[i], dz[i]}; }

    void meet(const Patch patch, std::int32_t index) {
        for (std::size_t i = 0; i < padded / 16 * 16; ++i) {
            const Vec3f start = origin(i) - patch.corner;
            const float distance = -dot(start, patch.normal) / dot(direction(i), patch.normal);
            const Vec3f offset = start + direction(i) * distance;
            const float u = dot(offset, patch.u_axis);
            const float v = dot(offset, patch.v_axis);
            const float least = u < v ? u : v;
            const float outmost = (u > v ? u : v) + least * patch.taper;
            const bool is_nearer =
                (static_cast<int>(distance > 0) & static_cast<int>(distance < reach[i]) &
                 static_cast<int>(least > -overlap) & static_cast<int>(outmost < 1 + overlap)) != 0;
            const float old_reach = reach[i];
            const std::int32_t old_nearest = nearest[i];
            reach[i] = is_nearer ? distance : old_reach;
            nearest[i] = std::max(old_nearest, is_nearer ? index : nothing);
        }
    }

    void meet(const RoundShape round, std::int32_t index) {
        Column clearance;
        for (std::size_t i = 0; i < padded / 16 * 16; ++i) {
            const Vec3f to_centre = round.centre - origin(i);
            const float along = std::clamp(dot(to_centre, direction(i)), 0.0F, reach[i]);
            clearance[i] = length_squared(to_centre - direction(i) * along) -
                           square(round.radius + 4 * relative_error * along);
        }
        std::array<std::uint16_t, most> close;
        std::size_t close_count = 0;
        for (std::size_t i = 0; i < count; ++i) {
            close[close_count] = i;
            close_count += clearance[i] > 0 ? 0 : 1;
        }
        for (const std::size_t i : std::span(close).first(close_count)) {
            if (const auto distance =
                    balmer::intersect(*round.shape, origin(i), direction(i), reach[i])) {
                reach[i] = static_cast<float>(*distance);
                round_reach[i] = *distance;
                nearest[i] = index;
            }
        }
    }

    std::size_t count, padded;
    alignas(64) Column x, y, z, dx, dy, dz, reach;
    /// Counts the patches and then the round shapes.
    std::array<std::int32_t, most> nearest;
    std::array<double, most> round_reach;
};

std::unique_ptr<SurfaceScan> SurfaceScan::of(const Scene& scene) {
    if (!scene.instances.empty()) return nullptr;
    SurfaceScan scan;
    for (std::uint32_t i = 0; i < scene.groups.front().object_count; ++i) {
        const bool fits = match(
            scene.objects[{i}].shape,
            [&](const Mesh& mesh) {
                if (mesh.triangle_count > 2 * most_patches) return false;
                scan.add(scene.geometry.meshes, mesh, {i});
                return true;
            },
            [&](Id<Revolved> id) {
                const Revolved& shape = scene.geometry.revolved[id];
                const Bounds bounds = bounds_of(shape);
                scan.round_shapes_.push_back(
                    {&shape, {i}, bounds.centre(), 0.501F * length(bounds.size())});
                return true;
            });
        if (!fits || scan.patches_.size() + patches_per_round_shape * scan.round_shapes_.size() >
                         most_patches)
            return nullptr;
    }
    return std::make_unique<SurfaceScan>(std::move(scan));
}

void SurfaceScan::add(const MeshArrays& arrays, const Mesh& mesh, Id<Object> object) {
    const std::span<const TriangleIndices> triangles = triangles_of(arrays, mesh);
    for (std::uint32_t i = 0; i < mesh.triangle_count;) {
        TrianglePair pair = TrianglePair::at(triangles, i);
        const auto [a, b, fourth, c] = pair.corners(triangles);
        const Triangle t = Triangle::of(arrays.positions, mesh.first_position, {a, b, c});
        pair.has_second =
            pair.has_second && completes(t, arrays.positions[mesh.first_position + fourth]);
        i = pair.next();
        const Vec3d to_b = cast<double>(t.b) - cast<double>(t.a);
        const Vec3d to_c = cast<double>(t.c) - cast<double>(t.a);
        const Vec3d area = cross(to_b, to_c);
        if (area == Vec3d{}) continue;
        patches_.push_back({t.a, cast<float>(normalize(area)),
                            cast<float>(cross(to_c, area) / length_squared(area)),
                            cast<float>(cross(area, to_b) / length_squared(area)),
                            pair.has_second ? 0.0F : 1.0F});
        sources_.push_back({object, pair});
    }
}

[[gnu::flatten]] void SurfaceScan::scan(Rays& rays) const {
    std::int32_t index = 0;
    for (const Patch& patch : patches_) rays.meet(patch, index++);
    for (const RoundShape& round : round_shapes_) rays.meet(round, index++);
}

Hit SurfaceScan::hit_of(const Rays& rays, std::size_t i) const {
    if (rays.nearest[i] == Rays::nothing) return {};
    const auto index = static_cast<std::size_t>(rays.nearest[i]);
    if (index >= patches_.size()) {
        const Vec3d position =
            cast<double>(rays.origin(i)) + cast<double>(rays.direction(i)) * rays.round_reach[i];
        return {round_shapes_[index - patches_.size()].object,
                {},
                {0, cast<float>(position)},
                rays.reach[i]};
    }
    const Patch& patch = patches_[index];
    const Vec3f offset = rays.origin(i) - patch.corner + rays.direction(i) * rays.reach[i];
    // A point in the overlap could lie behind the next wall.
    const auto along = [&](Vec3f axis) {
        return std::clamp(dot(offset, axis), overlap, 1 - overlap);
    };
    const Vec2f place{along(patch.u_axis), along(patch.v_axis)};
    const Source& source = sources_[index];
    return {source.object, {}, source.triangles.location_of(place), rays.reach[i]};
}

[[gnu::flatten]] void SurfaceScan::intersect(std::span<const Segment> segments,
                                             std::span<Hit> hits) const {
    for (std::size_t first = 0; first < segments.size(); first += Rays::most) {
        Rays rays(segments.subspan(first));
        scan(rays);
        for (std::size_t i = 0; i < rays.count; ++i) hits[first + i] = hit_of(rays, i);
    }
}

void SurfaceScan::test_shadows(std::span<const Segment> segments, std::span<bool> blocked) const {
    for (std::size_t first = 0; first < segments.size(); first += Rays::most) {
        Rays rays(segments.subspan(first));
        scan(rays);
        for (std::size_t i = 0; i < rays.count; ++i)
            blocked[first + i] = rays.nearest[i] != Rays::nothing;
    }
}

}  // namespace balmer
