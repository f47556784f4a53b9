#pragma once

#include "balmer/transport/caustics.hpp"
#include "balmer/transport/step.hpp"
#include "balmer/transport/unaimed.hpp"

namespace balmer {

/// A path from a light. Its flux is its throughput times `source`.
struct LightPath : Path {
    /// The lamp's `emission` times `filter`, until a dye replaces it.
    Spectrum source;
    Spectrum filter;
    Emission emission;
    bool is_aimed = false;
    /// If aimed, with which it left the light; infinite if no camera path could retrace it.
    float density = 0;
    /// If unaimed, where it began, and its first leg once that is known.
    Vec3f start;
    FirstLeg leg;
    /// Whether it has scattered broadly.
    bool is_diffused = false;
    Vec2f u_lens;

    Spectrum on_film(const Spectrum& value) const { return value / ray.probability; }

    void shift(const Scene& scene, const Fluorescent& dye, Vec2f uv) {
        const TextureReader textures{scene.palette, ray.wavelengths, uv};
        const float photons = mean(throughput * source * dye.absorbed(textures) / ray.probability);
        const float strength = mean(throughput);
        redraw_wavelengths(scene, *this);
        source = dye.emitted(textures) * (strength > 0 ? photons / strength : 0);
        throughput = strength;
    }
};

struct Heading {
    Vec3f direction;
    float pdf = 0;
};

inline Heading heading_from(const Scene& scene, const EmitterPoint& emitter, bool is_aimed,
                            const Sample& u) {
    if (!is_aimed) {
        const Vec3f direction = emitter.beam.sample(u.pair, u.fourth);
        return {direction, emitter.beam.pdf(direction)};
    }
    const AimFromPoint aim(scene.aiming.targets, emitter.point.position, emitter.beam);
    const std::optional<Vec3f> direction = aim.sample(u.pair, u.fourth);
    if (!direction || emitter.beam.pdf(*direction) == 0) return {};
    return {*direction, aim.pdf(*direction)};
}

inline bool leave_local_light(LightPath& path, const Scene& scene, Id<LocalLight> id,
                              const Sample& u_aim, Vec2f u_place) {
    const LocalLight& light = scene.lights.local[id];
    const EmitterPoint emitter = sample_emitter(light, scene.geometry, path.ray.time, u_place);
    const auto [direction, pdf] = heading_from(scene, emitter, path.is_aimed, u_aim);
    if (!(pdf > 0)) return false;

    const float cosine = dot(direction, emitter.point.normal);
    const bool has_size = emitter.area > 0;
    path.density = has_size && path.is_aimed
                       ? leaving_density(scene, id, emitter.area, pdf, std::abs(cosine))
                       : infinity;
    path.start = emitter.point.position;
    path.leg = {id, has_size ? std::abs(cosine) : 1};
    path.filter = emitter_filter(light, path.query(scene, {}), emitter.point, direction) *
                  ((has_size ? emitter.area * std::abs(cosine) : 1) / pdf);
    path.emission = emitter.emission;
    // A point may lie exactly on a ceiling, so its paths start a little way out.
    path.ray.origin =
        has_size ? emitter.point.lifted(direction)
                 : emitter.point.position + direction * (128 * least_error(emitter.point.position));
    path.ray.direction = direction;
    const LightSurroundings& surroundings = scene.aiming.surroundings[id.index];
    path.enclosure = cosine >= 0 ? surroundings.front : surroundings.back;
    return true;
}

/// A point on the line that is nearer the light than anything in the scene.
inline Vec3f clear_of_scene(const Scene& scene, Vec3f point, Vec3f towards_light) {
    const Bounds& bounds = scene.aiming.finite_bounds;
    float distance =
        bounds.empty() ? length(point) : length(point - bounds.centre()) + length(bounds.size());
    for (const Id<Revolved> plane : scene.aiming.planes) {
        const double crossing =
            intersect(scene.geometry.revolved[plane], point, towards_light, infinity).value_or(0);
        distance = std::max(distance, 2 * static_cast<float>(crossing));
    }
    return point + towards_light * distance;
}

inline bool leave_far_light(LightPath& path, const Scene& scene, std::size_t index,
                            const Sample& u_aim, Vec2f u_place) {
    const std::optional<FarDirection> far =
        sample_direction(scene.lights.far[index], path.query(scene, {}), u_place);
    if (!far) return false;
    const AimFromAfar aim(scene.aiming.targets);
    const Vec3f through = aim.sample(far->direction, u_aim.pair, u_aim.fourth);
    const float pdf = aim.pdf(through, far->direction);
    if (!(pdf > 0)) return false;
    path.density = arriving_density(scene, index, far->pdf, pdf);
    path.filter = far->filter / pdf;
    path.emission = *far->emission;
    path.ray.origin = clear_of_scene(scene, through, far->direction);
    path.ray.direction = -far->direction;
    path.enclosure = {};
    return true;
}

/// `is_aimed` is set already. Returns false if the sample gives no light.
inline bool start_light_path(LightPath& path, const Scene& scene, const Sample& u_aim,
                             const Sample& u_source, const Sample& u_camera) {
    path.ray.time = u_camera.third;
    path.u_lens = u_camera.pair;
    path.draw_wavelengths(scene, {u_source.third, u_source.fourth});
    const Choice light =
        (path.is_aimed ? scene.aiming.choice : scene.aiming.unaimed_choice).sample(u_aim.third);
    const std::size_t local_count = scene.lights.local.size();
    if (!(light.index < local_count
              ? leave_local_light(path, scene, {light.index}, u_aim, u_source.pair)
              : leave_far_light(path, scene, light.index - local_count, u_aim, u_source.pair))) {
        return false;
    }
    path.filter *= 1 / light.probability;
    path.source = path.filter * path.emission.at(scene.palette.rows, path.ray.wavelengths);
    path.throughput = 1.0F;
    path.steps = path.bounces = 0;
    path.patience = 1;
    path.is_diffused = false;
    return max_lane(path.filter) > 0;
}

}  // namespace balmer
