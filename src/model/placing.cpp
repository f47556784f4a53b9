#include "balmer/model/placing.hpp"

#include "balmer/math/frame.hpp"

namespace balmer::model {
namespace {

void move_keys(Motion& motion, const Transformd& transform) {
    for (Keyframe& key : motion.keys) key.transform = transform * key.transform;
}

void move_sensor(Sensor& sensor, const Transformd& transform) {
    for (SensorPoint& point : sensor.points)
        point = {transform.point(point.position), normalize(transform.vector(point.direction))};
    if (!sensor.grid) return;
    sensor.grid->corner = transform.point(sensor.grid->corner);
    for (Vec3d& edge : sensor.grid->edges) edge = transform.vector(edge);
}

void move_medium(Medium& medium, const Transformd& transform) {
    medium.scale /= length(transform.x);
    if (!medium.grid) return;
    DensityGrid grid = *medium.grid;
    grid.world_from_cube = transform * grid.world_from_cube;
    medium.grid = std::make_shared<const DensityGrid>(std::move(grid));
}

}  // namespace

Transformd aimed(Vec3d axis, Vec3d origin) {
    const Framed frame = Framed::about(axis);
    return {frame.x, frame.y, frame.z, origin};
}

void move_scene(Scene& scene, const Transformd& transform, FirstOwn first) {
    if (transform == Transformd{}) return;
    for (Object& object : scene.objects) move_keys(object.placement, transform);
    for (Instance& instance : scene.instances) move_keys(instance.world_from_group, transform);
    for (Light& light : scene.lights) move_keys(light.world_from_light, transform);
    if (scene.camera) move_keys(scene.camera->world_from_camera, transform);
    for (Sensor& sensor : scene.study.sensors) move_sensor(sensor, transform);
    for (Medium& medium : std::span(scene.media).subspan(first.medium))
        move_medium(medium, transform);
    const double scale = length(transform.x);
    for (Material& material : std::span(scene.materials).subspan(first.material)) {
        if (material.relief && material.relief->kind == ReliefKind::height)
            material.relief->strength *= scale;
    }
    for (Luminaire& luminaire : scene.luminaires) {
        luminaire.area.size = luminaire.area.size * scale;
        luminaire.emission.amount *= square(scale);
        for (Transformd& pose : luminaire.world_from_luminaire)
            pose = transform * pose * scaling(Vec3d{1, 1, 1} / scale);
    }
}

}  // namespace balmer::model
