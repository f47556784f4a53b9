#pragma once

#include "balmer/transport/step.hpp"

namespace balmer {

struct CameraPath : Path {
    static constexpr RayKinds connecting_kind = rays::shadow;

    /// Once a dye has changed the path's wavelengths, what a unit of the light that it takes in
    /// gives the film at the wavelengths that the path began with.
    Spectrum glow;
    bool is_shifted = false;
    /// Whether its next vertex is a meter's face, whatever its ray hits; see meter_path.hpp.
    bool is_at_meter = false;
    std::uint16_t film_set = 0;
    std::uint32_t target = 0;
    /// The pixel filter's, which may be negative.
    float film_weight = 1;
    Lobe first_lobe = Lobe::none;
    /// The kind that its ray set out as, to which `kinds` may add that of a shadow ray.
    RayKinds own_kind = rays::camera;
    std::uint32_t free_bounces = 0;

    /// Where it last scattered, or the camera, and that point's `lit_side`.
    Vec3f last_vertex, last_normal;
    /// The density of its direction from there. Infinite if sampling a light could not have given
    /// it.
    float scatter_pdf = infinity;
    /// Should sharp bounces now lead to a light, how that path ranks from the light's side; see
    /// caustics.hpp.
    float caustic_rivalry = 0;
    /// That of connection where the camera sees the path, if that is broad enough for later
    /// vertices.
    float connection = 0;
    /// Should the ray now hit a light, what `FirstLeg::lead_for` needs.
    float guided_rivalry = 0, guided_pdf = 0;

    /// Forgets the path that was here before. The wavelengths are drawn already.
    void begin(Vec3f origin, Vec3f direction, const Enclosure& around) {
        ray.origin = last_vertex = origin;
        ray.direction = direction;
        throughput = 1.0F;
        enclosure = around;
        steps = bounces = free_bounces = 0;
        is_shifted = is_at_meter = false;
        film_set = ray.wavelengths.set;
        film_weight = 1;
        kinds = own_kind = rays::camera;
        scatter_pdf = infinity;
        caustic_rivalry = connection = guided_rivalry = 0;
    }

    std::uint32_t counted_bounces() const { return bounces - free_bounces; }

    /// For light that its ray has met. `route` is the one if the path has not scattered yet.
    Contribution carry(const Spectrum& radiance, std::uint16_t light_group, Route route) const {
        if (bounces > 0) route = bounces == 1 ? Route::direct : Route::indirect;
        return {throughput * radiance, target, film_set, light_group, first_lobe, route};
    }

    /// For light that is scattered towards it at its vertex.
    Contribution carry(const Spectrum& radiance, std::uint16_t light_group, Lobe lobe) const {
        return {throughput * radiance,
                target,
                film_set,
                light_group,
                bounces == 0 ? lobe : first_lobe,
                bounces == 0 ? Route::direct : Route::indirect};
    }

    bool may_scatter() const { return (kinds & own_kind) != 0; }
    bool may_meet_light() const {
        return (kinds & (scatter_pdf == infinity ? own_kind : rays::shadow)) != 0;
    }

    Spectrum on_film(const Spectrum& value) const {
        const Spectrum estimate = value / ray.probability;
        return is_shifted ? glow * mean(estimate) : estimate * film_weight;
    }

    void shift(const Scene& scene, const Fluorescent& dye, Vec2f uv) {
        const TextureReader textures{scene.palette, ray.wavelengths, uv};
        glow = on_film(throughput * dye.emitted(textures));
        is_shifted = true;
        const float strength = mean(throughput);
        redraw_wavelengths(scene, *this);
        // Roulette goes by the throughput, so the path's strength stays there.
        glow *= strength > 0 ? 1 / strength : 0;
        throughput = dye.absorbed(textures) * strength;
    }
};

/// Whether `start_camera_path` reads `u_lens`.
inline bool needs_lens(const Scene& scene) { return scene.moves || scene.camera.lens_radius > 0; }

/// Aims a path, whose key, target and patience are set, at its pixel. Returns false if the camera
/// sees nothing there.
inline bool start_camera_path(CameraPath& path, const Scene& scene, Vec2i pixel,
                              const Sample& u_film, const Sample& u_lens) {
    const Camera& camera = scene.camera;
    const PixelFilter::Offset offset = camera.filter.sample(u_film.pair);
    const Vec2f raster = cast<float>(pixel) + Vec2f{0.5F, 0.5F} + offset.pixels;
    path.ray.time = u_lens.third;
    path.draw_wavelengths(scene, {u_film.third, u_film.fourth});
    const Maybe<CameraRay> ray =
        camera.ray(scene.geometry.motion_keys, raster, path.exposure(u_lens.pair));
    if (!ray) return false;

    path.begin(ray->origin, ray->direction, scene.camera_enclosure);
    if (camera.chromatic_aberration != 0) path.throughput = path.ray.wavelengths.hero_alone();
    path.ray.wavelengths.hero_odds *= path.throughput;
    path.film_weight = offset.weight;
    return true;
}

}  // namespace balmer
