#pragma once

#include "balmer/transport/integrator.hpp"

namespace balmer {

// What passes learn from a path. None of it draws a random number or changes the path, so the
// picture is the same without them.

/// How much of a camera path's first scattering is diffuse: towards the lamp that it sampled, and
/// along the path.
struct DiffuseShares {
    Spectrum of_lamp = 0.0F, of_path = 0.0F;

    void note(const Scene& scene, const CameraPath& path, const Vertex& vertex,
              const Maybe<LightSample>& light, const Scattering& scattering) {
        const BsdfValue& lit = scattering.towards_light;
        const Maybe<BsdfSample>& sample = scattering.sample;
        with_scatterer(
            scene, vertex, path.ray.wavelengths, Transport::radiance, [&](const auto& scatterer) {
                if (lit.pdf > 0)
                    of_lamp = scatterer.diffuse_share(light->direction, lit.value, lit.lobe);
                of_path = sample && !sample->is_sharp()
                              ? scatterer.diffuse_share(sample->wi, sample->weight * sample->pdf,
                                                        sample->lobe)
                              : 0.0F;
            });
    }

    const Spectrum& of(const Contribution& light, bool is_by_shadow_ray) const {
        return is_by_shadow_ray && light.route == Route::direct ? of_lamp : of_path;
    }
};

/// The same for a light path, at the vertex that the camera sees.
[[gnu::noinline]] inline Spectrum diffuse_share_seen(const Scene& scene, const Path& path,
                                                     const Vertex& seen, Vec3f wi,
                                                     const Spectrum& value, Lobe lobe) {
    return with_scatterer(
        scene, seen, path.ray.wavelengths, Transport::radiance,
        [&](const auto& scatterer) { return scatterer.diffuse_share(wi, value, lobe); });
}

/// One step of a camera path, once any material has been consulted.
struct WatchedStep {
    const CameraPath& path;
    const Hit& hit;
    Outcome outcome;
    const Vertex& vertex;
    const Maybe<BsdfSample>& sample;
};

/// Finds what a camera path first meets. `awaits_albedo` is the path's own, and says whether it has
/// met only mirrors and glass so far. The sums take `add_path(path)`, `add_surface(path, hit)`,
/// `add_normal(path, normal)` and `add_albedo(path, reflectance)`.
template <class Sums>
void watch_surfaces(const Scene& scene, const WatchedStep& step, bool& awaits_albedo, Sums& sums) {
    const auto& [path, hit, outcome, vertex, sample] = step;
    // A path that has gone through a hole has begun its next step already.
    if (path.steps == (outcome == Outcome::passes ? 1 : 0)) {
        sums.add_path(path);
        awaits_albedo = true;
    }
    if (!awaits_albedo || outcome == Outcome::passes) return;
    const bool scatters = outcome == Outcome::scatters;
    if (scatters && sample && sample->is_undeflected) return;
    // A path that scatters in a medium counts for the surface ahead of it.
    if (path.bounces == 0 && hit.object && scene.objects[hit.object].visibility.is_shown()) {
        sums.add_surface(path, hit);
        if (!vertex.is_in_medium()) {
            sums.add_normal(
                path, scatters ? vertex.frame.z : facing(vertex.point.shading_normal, vertex.wo));
        }
    }
    awaits_albedo = scatters && vertex.is_wholly_sharp();
    if (awaits_albedo || path.is_shifted) return;
    // A mirror that shows a lamp or the sky has its own tint.
    if (!scatters && path.bounces > 0) sums.add_albedo(path, path.throughput);
    if (scatters && sample) sums.add_albedo(path, path.throughput * sample->weight);
}

/// `daylit_sets` give Rec.709 under daylight, whatever the scene's lamps.
inline Vec3f albedo_of(std::span<const WavelengthSet> daylit_sets, const CameraPath& path,
                       const Spectrum& reflectance) {
    const Vec3f colour = daylit_sets[path.film_set].response(reflectance);
    return is_finite(colour) ? colour : Vec3f{};
}

}  // namespace balmer
