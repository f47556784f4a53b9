#include "fittings.hpp"

#include <boost/pending/disjoint_sets.hpp>

namespace balmer::import::scene_file {
namespace {

/// Surfaces nearer than this belong to one luminaire.
constexpr double touching_metres = 5e-4;

/// A triangle, or the box round another shape.
struct Scrap {
    std::vector<Vec3d> points;
    /// Twice its area, along its normal.
    Vec3d area;
    Extent extent;
};

void add_scraps(const model::Object& object, const Transformd& pose, std::vector<Scrap>& scraps) {
    const auto add_point = [&](Vec3d point) {
        scraps.back().points.push_back(point);
        scraps.back().extent.add(point);
    };
    const double side = object.flipped ? -1 : 1;
    const auto* mesh = get_if<std::shared_ptr<const model::Mesh>>(&object.shape);
    if (mesh == nullptr) {
        if (holds_alternative<model::Plane>(object.shape)) return;
        scraps.push_back({.area = pose.normal({0, 0, side})});
        return model::trace_outline(object.shape, pose, add_point);
    }
    for (const auto& triangle : (*mesh)->triangles) {
        const auto corner = [&](int i) { return cast<double>((*mesh)->positions[triangle[i]]); };
        scraps.push_back(
            {.area = pose.normal(cross(corner(1) - corner(0), corner(2) - corner(0))) * side});
        for (int i = 0; i < 3; ++i) add_point(pose.point((*mesh)->anchor + corner(i)));
    }
}

Scrap joined(std::span<const Scrap* const> scraps) {
    Scrap whole;
    for (const Scrap* scrap : scraps) {
        whole.points.append_range(scrap->points);
        whole.extent.add(scrap->extent);
        // A sheet may be drawn with a face on each side.
        whole.area += facing(scrap->area, whole.area);
    }
    return whole;
}

using Partition = boost::disjoint_sets_with_storage<>;

std::vector<Scrap> join_sets(const std::vector<Scrap>& scraps, Partition& sets) {
    std::map<std::size_t, std::vector<const Scrap*>> members;
    for (std::size_t i = 0; i < scraps.size(); ++i) members[sets.find_set(i)].push_back(&scraps[i]);
    std::vector<Scrap> wholes;
    wholes.reserve(members.size());
    for (const auto& [root, parts] : members) wholes.push_back(joined(parts));
    return wholes;
}

std::vector<Scrap> join_at_corners(const std::vector<Scrap>& scraps) {
    Partition sets(scraps.size());
    std::map<std::array<double, 3>, std::size_t> owners;
    for (std::size_t i = 0; i < scraps.size(); ++i) {
        for (const Vec3d point : scraps[i].points)
            sets.union_set(i, owners.try_emplace({point.x, point.y, point.z}, i).first->second);
    }
    return join_sets(scraps, sets);
}

/// Louvres and lenses lie within their housing's box without sharing its corners.
std::vector<Scrap> join_where_boxes_touch(std::vector<Scrap> scraps) {
    std::ranges::stable_sort(scraps, {}, [](const Scrap& scrap) { return scrap.extent.lower.x; });
    Partition sets(scraps.size());
    for (std::size_t i = 0; i < scraps.size(); ++i) {
        const Extent& a = scraps[i].extent;
        for (std::size_t j = i + 1; j < scraps.size(); ++j) {
            const Extent& b = scraps[j].extent;
            if (b.lower.x > a.upper.x + touching_metres) break;
            if (max_component(max(a.lower, b.lower) - min(a.upper, b.upper)) <= touching_metres)
                sets.union_set(i, j);
        }
    }
    return join_sets(scraps, sets);
}

Extent box_in(const Transformd& axes, const Scrap& scrap) {
    const Transformd box_from_world = inverse(axes);
    Extent box;
    for (const Vec3d point : scrap.points) box.add(box_from_world.point(point));
    return box;
}

Transformd axes_facing(const Scrap& scrap, const Transformd& upright) {
    if (length(scrap.area) == 0) return upright;
    Vec3d back = -normalize(scrap.area);
    // CAD programs wind faces either way, so only a wall's luminaire goes by its winding.
    if (dot(back, upright.z) < -0.05) back = -back;
    const Vec3d level = cross(upright.z, back);
    if (length(level) < 1e-3) return upright;
    const Transformd axes{normalize(level), cross(back, normalize(level)), back};
    return box_in(axes, scrap).size().z < touching_metres ? axes : upright;
}

/// The turn about z that gives the smallest box, to a degree.
Transformd turned_to_fit(const Transformd& axes, const Scrap& scrap) {
    Transformd best = axes;
    double least = infinity;
    for (int degrees = 0; degrees < 90; ++degrees) {
        const Transformd turned = axes * rotation({0, 0, 1}, radians(degrees));
        const Vec3d size = box_in(turned, scrap).size();
        // The margin leaves round and square ones as the room lies.
        if (size.x * size.y >= (degrees > 0 ? least : infinity)) continue;
        least = size.x * size.y * (degrees > 0 ? 1 : 0.97);
        best = size.y > 1.02 * size.x ? turned * rotation({0, 0, 1}, radians(90)) : turned;
    }
    return best;
}

Fitting fitting_of(const Scrap& scrap, const Transformd& upright) {
    Transformd pose = turned_to_fit(axes_facing(scrap, upright), scrap);
    const Extent box = box_in(pose, scrap);
    pose.origin = pose.vector(box.centre());
    return {pose, box.size().z};
}

}  // namespace

std::vector<Fitting> find_fittings(const Selection& selection, const Transformd& upright) {
    std::map<std::pair<const model::Instance*, std::string>, std::vector<Scrap>> bodies;
    for (const auto& [object, instance] : selection.copies()) {
        const Transformd outer =
            instance != nullptr ? instance->world_from_group.at(0) : Transformd{};
        add_scraps(*object, outer * object->placement.at(0),
                   bodies[{instance, instance != nullptr ? "" : object->name}]);
    }
    std::vector<Fitting> fittings;
    for (const auto& [name, scraps] : bodies) {
        for (const Scrap& scrap : join_where_boxes_touch(join_at_corners(scraps)))
            fittings.push_back(fitting_of(scrap, upright));
    }
    return fittings;
}

}  // namespace balmer::import::scene_file
