#include "balmer/model/animation.hpp"

#include "balmer/model/scene.hpp"

namespace balmer::model {

void go_to_time(Scene& scene, double time) {
    for (const Cue& cue : scene.animation.cues) cue.apply(scene, time);
}

void go_to_frame(Scene& scene, int frame) {
    scene.animation.frame = frame;
    const Vec2d shutter = scene.camera
                              ? Vec2d{scene.camera->shutter_open, scene.camera->shutter_close}
                              : scene.animation.shutter.value_or(Vec2d{});
    go_to_time(scene, frame + (shutter.x + shutter.y) / 2);
}

TimeSpan span_of(const Scene& scene) {
    TimeSpan span;
    for (const Object& object : scene.objects) span.add(object.placement.span());
    for (const Group& group : scene.groups) {
        for (const Object& object : group.objects) span.add(object.placement.span());
    }
    for (const Instance& instance : scene.instances) span.add(instance.world_from_group.span());
    for (const Light& light : scene.lights) span.add(light.world_from_light.span());
    if (scene.camera) span.add(scene.camera->world_from_camera.span());
    for (const Cue& cue : scene.animation.cues) span.add(cue.span);
    return span;
}

}  // namespace balmer::model
