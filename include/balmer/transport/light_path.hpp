#pragma once

#include "balmer/transport/caustics.hpp"
#include "balmer/transport/guided.hpp"
#include "balmer/transport/step.hpp"

namespace balmer {

/// A path from a light. Its flux is its throughput times `source`.
struct LightPath : Path {
    static constexpr RayKinds connecting_kind = rays::camera;

    /// The lamp's `emission` times `filter`, until a dye replaces it.
    Spectrum source;
    Spectrum filter;
    Emission emission;
    bool is_aimed = false;
    /// With which it left the light: the guide's, or if aimed as in caustics.hpp, and then infinite
    /// if no camera path could retrace it.
    float density = 0;
    /// If guided: its light if that is local, where it began, its first leg, and the density with
    /// which a camera path would have scattered onto that.
    Id<LocalLight> light;
    Vec3f start;
    FirstLeg leg;
    float leg_pdf = 0;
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

/// `pdf` is that of the light and the direction, per solid angle.
inline void leave_local_light(LightPath& path, const Scene& scene, Id<LocalLight> id,
                              const EmitterPoint& emitter, Vec3f direction, float pdf) {
    const float cosine = dot(direction, emitter.point.normal);
    const bool has_size = emitter.area > 0;
    path.filter =
        emitter_filter(scene.lights.local[id], path.query(scene, {}), emitter.point, direction) *
        ((has_size ? emitter.area * std::abs(cosine) : 1) / pdf);
    path.emission = emitter.emission;
    if (scene.has_ray_rules) path.kinds &= ~(scene.hidden_lights[id.index] & rays::scattered);
    // A point may lie exactly on a ceiling, so its paths start a little way out.
    path.ray.origin =
        has_size ? emitter.point.lifted(direction)
                 : emitter.point.position + direction * (128 * least_error(emitter.point.position));
    path.ray.direction = direction;
    const LightSurroundings& surroundings = scene.aiming.surroundings[id.index];
    path.enclosure = cosine >= 0 ? surroundings.front : surroundings.back;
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

/// `pdf` is that of the light and the line, per area square to it.
inline void leave_far_light(LightPath& path, const Scene& scene, const FarDirection& far,
                            Vec3f through, float pdf) {
    path.filter = far.filter / pdf;
    path.emission = *far.emission;
    path.ray.origin = clear_of_scene(scene, through, far.direction);
    path.ray.direction = -far.direction;
    path.enclosure = {};
}

inline bool aim_from_local_light(LightPath& path, const Scene& scene, const Choice& light,
                                 const Sample& u_aim, Vec2f u_place) {
    const Id<LocalLight> id{light.index};
    const EmitterPoint emitter =
        sample_emitter(scene.lights.local[id], scene.geometry, path.ray.time, u_place);
    const AimFromPoint aim(scene.aiming.targets, emitter.point.position, emitter.beam);
    const std::optional<Vec3f> direction = aim.sample(u_aim.pair, u_aim.fourth);
    if (!direction || emitter.beam.pdf(*direction) == 0) return false;
    const float pdf = aim.pdf(*direction);
    if (!(pdf > 0)) return false;
    const float cosine = std::abs(dot(*direction, emitter.point.normal));
    path.density =
        emitter.area > 0 ? leaving_density(scene, id, emitter.area, pdf, cosine) : infinity;
    leave_local_light(path, scene, id, emitter, *direction, pdf * light.probability);
    return true;
}

inline bool aim_from_far_light(LightPath& path, const Scene& scene, const Choice& light,
                               const Sample& u_aim, Vec2f u_place) {
    const std::size_t index = light.index - scene.lights.local.size();
    const Maybe<FarDirection> far =
        sample_direction(scene.lights.far[index], path.query(scene, {}), u_place);
    if (!far) return false;
    const AimFromAfar aim(scene.aiming.targets);
    const Vec3f through = aim.sample(far->direction, u_aim.pair, u_aim.fourth);
    const float pdf = aim.pdf(through, far->direction);
    if (!(pdf > 0)) return false;
    path.density = arriving_density(scene, index, far->pdf, pdf);
    leave_far_light(path, scene, *far, through, pdf * light.probability);
    return true;
}

inline bool guide_from_local_light(LightPath& path, const Scene& scene, const LightGuide& guide,
                                   const Choice& source, const Sample& u_aim, Vec2f u_place) {
    const Vec2f range = power_range(scene, guide.layout, source.index);
    const float u_light = mix(range.x, range.y, source.remainder);
    if (!(u_light < range.y)) return false;
    const Id<LocalLight> id{scene.aiming.by_power.bisect(u_light)};
    const EmitterPoint emitter =
        sample_emitter(scene.lights.local[id], scene.geometry, path.ray.time, u_place);
    const auto [place, density] =
        guide.sample(source.index, source.probability, u_aim.fourth, u_aim.pair);
    const Vec3f direction = direction_of_place(place);
    if (emitter.beam.pdf(direction) == 0) return false;
    path.light = id;
    path.start = emitter.point.position;
    path.leg = local_leg(scene, guide.layout, id, direction,
                         std::abs(dot(direction, emitter.point.normal)), 0);
    path.density = density;
    leave_local_light(path, scene, id, emitter, direction, density * path.leg.lead.gain);
    return true;
}

inline bool guide_from_far_light(LightPath& path, const Scene& scene, const LightGuide& guide,
                                 const Choice& source, const Sample& u_aim, Vec2f u_place) {
    const std::uint32_t index = source.index - guide.layout.local_count;
    const Maybe<FarDirection> far =
        sample_direction(scene.lights.far[index], path.query(scene, {}), u_place);
    if (!far) return false;
    const std::uint32_t outlet = guide.layout.of_far(index, far->direction);
    if (!(source.remainder < guide.outlets[outlet].acceptance)) return false;
    const auto [place, density] =
        guide.sample(outlet, source.probability, u_aim.fourth, u_aim.pair);
    const Vec3f through = Framef::about(far->direction).from_local({place.x, place.y, 0});
    path.light = {};
    path.leg = far_leg(guide.layout, index, through, far->direction, far->pdf,
                       scene.lights.far_probability(index));
    path.density = density;
    leave_far_light(path, scene, *far, through, density);
    return true;
}

inline bool leave_light(LightPath& path, const Scene& scene, const LightGuide& guide,
                        const Sample& u_aim, Vec2f u_place) {
    if (path.is_aimed) {
        const Choice light = scene.aiming.choice.sample(u_aim.third);
        return light.index < scene.lights.local.size()
                   ? aim_from_local_light(path, scene, light, u_aim, u_place)
                   : aim_from_far_light(path, scene, light, u_aim, u_place);
    }
    const Choice source = guide.sources.sample(u_aim.third);
    return source.index < guide.layout.local_count
               ? guide_from_local_light(path, scene, guide, source, u_aim, u_place)
               : guide_from_far_light(path, scene, guide, source, u_aim, u_place);
}

/// `is_aimed` and `patience` are set already. Returns false if the sample gives no light.
inline bool start_light_path(LightPath& path, const Scene& scene, const LightGuide& guide,
                             const Sample& u_aim, const Sample& u_source, const Sample& u_camera) {
    path.ray.time = u_camera.third;
    path.u_lens = u_camera.pair;
    path.draw_wavelengths(scene, {u_source.third, u_source.fourth});
    path.kinds = path.is_aimed ? rays::scattered : rays::scattered | rays::shadow;
    if (!leave_light(path, scene, guide, u_aim, u_source.pair)) return false;
    path.source = path.filter * path.emission.at(scene.palette.rows, path.ray.wavelengths);
    path.throughput = 1.0F;
    path.steps = path.bounces = 0;
    path.is_diffused = false;
    return max_lane(path.filter) > 0;
}

}  // namespace balmer
