#include "drawing.hpp"

#include <tbb/parallel_for.h>

namespace balmer::quick {

Drawing::Drawing(const Scene& scene, const Clusters& clusters, const Headlight& holes,
                 const Viewpoint& viewpoint)
    : scene_(scene),
      clusters_(clusters),
      holes_(holes),
      viewpoint_(viewpoint),
      screen_(viewpoint),
      buffer_(viewpoint.region.size) {
    // Working in waves bounds the memory, however many triangles the instances come to.
    constexpr std::size_t tasks_in_a_wave = 1024;
    std::vector<Task> tasks(tasks_in_a_wave);
    std::size_t count = 0;
    bool is_first = true;
    const auto add = [&](Id<Group> group, Id<Instance> instance) {
        for (const Clusters::Run& run : clusters.of_groups[group.index]) {
            if (count == tasks.size())
                carry_out({tasks.data(), std::exchange(count, 0)}, std::exchange(is_first, false));
            tasks[count].run = &run;
            tasks[count++].instance = instance;
        }
    };
    add({0}, {});
    for (std::uint32_t i = 0; i < scene.instances.size(); ++i) add(scene.instances[{i}].group, {i});
    carry_out({tasks.data(), count}, is_first);
}

Transformd Drawing::render_from_group(Id<Instance> instance) const {
    if (!instance) return {};
    const Motion& motion = scene_.instances[instance].render_from_group;
    return cast<double>(motion.at(scene_.geometry.motion_keys, still_time));
}

Hit Drawing::hit_of(std::uint32_t label, Id<Instance> instance) const {
    const Cluster& cluster = cluster_of(label);
    return {cluster.object, instance, {cluster.first_triangle + label % Cluster::most_triangles}};
}

ClipTriangle Drawing::in_clip_space(const Hit& hit, const Transformd& clip_from_group) const {
    const Triangle corners =
        triangle_of(scene_.geometry.meshes, std::get<Mesh>(scene_.objects[hit.object].shape),
                    hit.location.triangle);
    return {clip_from_group.point(cast<double>(corners.a)),
            clip_from_group.point(cast<double>(corners.b)),
            clip_from_group.point(cast<double>(corners.c))};
}

/// In the camera's space, with a direction that advances z by 1.
inline CameraRay Drawing::ray_through(Vec2i pixel) const {
    const Vec2f window = viewpoint_.window_at(centre_of(viewpoint_.region.origin + pixel));
    return *(screen_.is_parallel() ? Orthographic::through(window, {})
                                   : Perspective::through(window, {}));
}

bool Drawing::is_hole(const Hit& hit) const {
    const Object& object = scene_.objects[hit.object];
    return object.opacity && holes_.is_hole(object, scene_.point_at(hit, still_time));
}

void Drawing::carry_out(std::span<Task> tasks, bool is_first) {
    tbb::parallel_for(std::size_t{0}, tasks.size(), [&](std::size_t i) { project(tasks[i]); });
    const int height = viewpoint_.region.size.y;
    const int band = std::max(16, height / 32);
    tbb::parallel_for(0, height, band, [&](int top) {
        const int bottom = std::min(top + band, height);
        if (is_first) buffer_.clear_rows(top, bottom);
        for (const Task& task : tasks) {
            if (!task.box.within_rows(top, bottom).empty()) fill(task, top, bottom);
        }
    });
}

void Drawing::project(Task& task) const {
    task.triangles.clear();
    task.rounds.clear();
    const Transformd clip_from_group =
        screen_.clip_from_render() * render_from_group(task.instance);
    task.box = screen_.box_round(task.run->bounds, clip_from_group);
    if (task.box.empty()) return;
    for (std::uint32_t i = task.run->first; i < task.run->end; ++i) {
        const Cluster& cluster = clusters_.all[i];
        const PixelBox box = screen_.box_round(cluster.bounds, clip_from_group);
        if (box.empty()) continue;
        const std::uint32_t first = i * Cluster::most_triangles;
        if (cluster.triangle_count == 0) task.rounds.push_back({box, first});
        for (std::uint32_t label = first; label < first + cluster.triangle_count; ++label)
            screen_.add(in_clip_space(hit_of(label, {}), clip_from_group), label, task.triangles);
    }
}

void Drawing::fill(const Task& task, int top, int bottom) {
    for (const ScreenTriangle& triangle : task.triangles) {
        const PixelBox box = triangle.box.within_rows(top, bottom);
        if (box.empty()) continue;
        if (!scene_.objects[cluster_of(triangle.label).object].opacity) {
            buffer_.fill(triangle, box, task.instance, {});
            continue;
        }
        Hit hit = hit_of(triangle.label, task.instance);
        const PerspectiveWeights weights = screen_.weights_of(
            in_clip_space(hit, screen_.clip_from_render() * render_from_group(task.instance)));
        const auto is_cut_out = [&](Vec2i pixel) {
            const Vec2f at = weights.at(pixel);
            hit.location.coordinates = {at.x, at.y, 0};
            return is_hole(hit);
        };
        buffer_.fill(triangle, box, task.instance, std::cref(is_cut_out));
    }
    for (const Round& round : task.rounds) {
        const PixelBox box = round.box.within_rows(top, bottom);
        if (!box.empty()) fill_round({box, round.label}, task.instance);
    }
}

void Drawing::fill_round(const Round& round, Id<Instance> instance) {
    Hit hit = hit_of(round.label, instance);
    const Revolved& shape =
        scene_.geometry.revolved[std::get<Id<Revolved>>(scene_.objects[hit.object].shape)];
    const Transformd group_from_camera =
        inverse(render_from_group(instance)) * cast<double>(viewpoint_.render_from_camera);
    const Transformd unit_from_camera = shape.unit_from_object * group_from_camera;
    const auto draw = [&](const auto& profile, Vec2i pixel) {
        const CameraRay ray = ray_through(pixel);
        const Vec3d start = unit_from_camera.point(cast<double>(ray.origin));
        const Vec3d step = unit_from_camera.vector(cast<double>(ray.direction));
        for (const double z : profile.crossings(start, step)) {
            if (!(z > 0 && screen_.nearness(z) > buffer_.at(pixel).nearness)) continue;
            const Vec3d unit = start + step * z;
            if (!profile.contains(unit) || (shape.sweep < 1 && turn_of(unit) > shape.sweep))
                continue;
            hit.location.coordinates = cast<float>(shape.object_from_unit.point(unit));
            if (!is_hole(hit))
                return buffer_.set(pixel, {screen_.nearness(z), round.label, instance});
        }
    };
    match(shape.profile, [&](const auto& profile) {
        for (int y = round.box.first.y; y < round.box.end.y; ++y) {
            for (int x = round.box.first.x; x < round.box.end.x; ++x) draw(profile, {x, y});
        }
    });
}

void Drawing::read_row(int y, std::span<Hit> hits) const {
    const Transformf& pose = viewpoint_.render_from_camera;
    for (int x = 0; x < std::ssize(hits);) {
        const ZBuffer::Fragment first = buffer_.at({x, y});
        if (first.label == ZBuffer::Fragment::nothing) {
            hits[x++] = {};
            continue;
        }
        // Neighbours mostly lie on the same triangle, and share its set-up.
        const Hit shared = hit_of(first.label, first.instance);
        const bool is_round = cluster_of(first.label).triangle_count == 0;
        PerspectiveWeights weights;
        Transformf group_from_camera;
        if (is_round) {
            group_from_camera = cast<float>(inverse(render_from_group(first.instance))) * pose;
        } else if (first.instance) {
            weights = screen_.weights_of(in_clip_space(
                shared, screen_.clip_from_render() * render_from_group(first.instance)));
        } else {
            weights = screen_.weights_of(in_clip_space(shared, screen_.clip_from_render()));
        }
        for (; x < std::ssize(hits); ++x) {
            const ZBuffer::Fragment fragment = buffer_.at({x, y});
            if (fragment.label != first.label || fragment.instance != first.instance) break;
            const CameraRay ray = ray_through({x, y});
            const float z = screen_.z_of(fragment.nearness);
            const Vec2f at = is_round ? Vec2f{} : weights.at({x, y});
            hits[x] = {shared.object,
                       shared.instance,
                       {shared.location.triangle,
                        is_round ? group_from_camera.point(ray.origin + ray.direction * z)
                                 : Vec3f{at.x, at.y, 0}},
                       z * length(pose.vector(ray.direction))};
        }
    }
}

}  // namespace balmer::quick
