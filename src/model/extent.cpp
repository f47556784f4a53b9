#include "balmer/model/extent.hpp"

#include "balmer/math/match.hpp"

namespace balmer::model {
namespace {

bool is_whole(const Sphere& sphere) { return sphere.z_min <= -1 && sphere.z_max >= 1; }

void trace_objects(const std::vector<Object>& objects, const Transformd& transform,
                   const PointAction& action, double time, std::span<const Vec3d> sides = {}) {
    for (const Object& object : objects) {
        const Transformd pose = transform * object.placement.at(time);
        if (sides.empty() || !holds_alternative<Sphere>(object.shape) ||
            !is_whole(get<Sphere>(object.shape))) {
            trace_outline(object.shape, pose, action);
            continue;
        }
        for (const Vec3d side : sides) {
            const Vec3d own_side{dot(pose.x, side), dot(pose.y, side), dot(pose.z, side)};
            action(pose.point(normalize(own_side)));
        }
    }
}

}  // namespace

void trace_outline(const Shape& shape, const Transformd& transform, const PointAction& action) {
    const auto round = [&](double bottom, double top) {
        Extent{{-1, -1, bottom}, {1, 1, top}}.for_each_corner(
            [&](Vec3d corner) { action(transform.point(corner)); });
    };
    match(
        shape, [&](const Sphere& sphere) { round(sphere.z_min, sphere.z_max); },
        [&](const Disc&) { round(0, 0); }, [&](const Cylinder&) { round(0, 1); },
        [&](const Paraboloid& bowl) { round(bowl.z_min, bowl.z_max); }, [](const Plane&) {},
        [&](const std::shared_ptr<const Mesh>& mesh) {
            for (const Vec3f position : mesh->positions)
                action(transform.point(mesh->anchor + cast<double>(position)));
        });
}

void trace_outline(const Scene& scene, const PointAction& action, double time,
                   std::span<const Vec3d> sides) {
    trace_objects(scene.objects, {}, action, time, sides);
    std::vector<Extent> boxes(scene.groups.size());
    for (const Instance& instance : scene.instances) {
        const std::vector<Object>& objects = scene.groups[instance.group.index].objects;
        const Transformd pose = instance.world_from_group.at(time);
        // A box is looser than the vertices, and keeps the time linear when a group is repeated.
        if (scene.instances.size() <= 4 * scene.groups.size()) {
            trace_objects(objects, pose, action, time, sides);
            continue;
        }
        Extent& box = boxes[instance.group.index];
        if (box.empty()) trace_objects(objects, {}, [&](Vec3d point) { box.add(point); }, time);
        box.for_each_corner([&](Vec3d corner) { action(pose.point(corner)); });
    }
}

Extent extent_of(const Scene& scene) {
    Extent extent;
    trace_outline(scene, [&](Vec3d point) { extent.add(point); });
    return extent;
}

}  // namespace balmer::model
