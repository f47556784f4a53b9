#pragma once

#include "balmer/transport/camera_path.hpp"
#include "balmer/transport/caustics.hpp"
#include "balmer/transport/meter_path.hpp"
#include "balmer/transport/unaimed.hpp"

namespace balmer {

/// What happens to a camera path where its ray ends, in stages. Light is found by sampling
/// the lights, by hitting them and by gathering photons, weighed by multiple importance sampling.
///
/// The sink takes `add(path, contribution)` and `add_if_unblocked(path, shadow_ray)`.
template <class Sink>
class Integrator {
public:
    Integrator(const Scene& scene, const LightPaths& light_paths, Sink& sink)
        : scene_(scene), light_paths_(light_paths), sink_(sink) {}

    /// Adds the light that the ray meets, and fills in the vertex if the path scatters there.
    Outcome arrive(CameraPath& path, const Hit& hit, float u_flight, float u_material,
                   Vertex& vertex) const {
        if (path.is_at_meter) return meet_meter(scene_, path, vertex);
        if (fly(scene_, path, hit, u_flight, vertex)) return Outcome::scatters;
        if (!hit.object) {
            add_far_lights(path);
            return Outcome::ends;
        }
        land(scene_, path, hit, vertex);
        const Reflective* material = match(
            vertex.object->material, [](const Reflective& reflective) { return &reflective; },
            [&](const Emissive& emissive) {
                add_emission(path, emissive, hit, vertex);
                return scene_.surface_of(emissive);
            });
        const Outcome outcome = meet(scene_, path, vertex, material, u_material);
        if (outcome != Outcome::scatters) return outcome;
        if (const Fluorescent* dye = dye_at(vertex)) path.shift(scene_, *dye, vertex.point.uv);
        return outcome;
    }

    LightChoice choose_light(const CameraPath& path, const Vertex& vertex, float u) const {
        if (vertex.is_wholly_sharp() || path.counted_bounces() >= scene_.max_bounces) return {};
        return scene_.lights.choose({vertex.point.position, vertex.lit_side()}, u);
    }

    std::optional<LightSample> sample_light(const CameraPath& path, const Vertex& vertex,
                                            LightChoice choice, Vec2f u) const {
        return scene_.lights.sample(choice, path.query(scene_, vertex.point.position), u);
    }

    /// Returns whether the path goes on, with a new ray.
    bool scatter(CameraPath& path, const Vertex& vertex, const std::optional<LightSample>& light,
                 const Sample& u) const {
        BsdfValue towards_light;
        const std::optional<BsdfSample> sample = with_scatterer(
            scene_, vertex, path.ray.wavelengths, Transport::radiance, [&](const auto& scatterer) {
                if (light) towards_light = scatterer.evaluate(light->direction);
                return scatterer.sample(u);
            });
        if (light && towards_light.pdf > 0) add_direct_light(path, vertex, *light, towards_light);
        if (light_paths_.aimed_count > 0 && path.bounces > 0 && path.connection == 0 &&
            !vertex.is_wholly_sharp()) {
            add_photons(path, vertex);
        }
        if (!sample) return false;
        if (!sample->is_undeflected) {
            if (path.counted_bounces() >= scene_.max_bounces) return false;
            record(path, vertex, *sample);
        }
        return follow(path, vertex, *sample, u.fourth);
    }

private:
    /// How a path that goes on to `wi` ranks against light paths.
    struct Rivalry {
        /// For one light path for each sample per pixel; zero if none can be connected.
        float connection = 0;
        float spread = 0;
        float unaimed_pdf = 0;
    };

    Rivalry rivalry_at(const CameraPath& path, const Vertex& vertex, Vec3f wi, float pdf) const {
        const float spread = vertex.projected(pdf, wi);
        if (path.bounces > 0) return {path.connection, spread, presumed_pdf(vertex, wi)};
        const float distance = length(vertex.point.position - path.last_vertex);
        return {connection_rivalry(scene_.camera, vertex, distance, spread), spread,
                spread * vertex.cosine(wi)};
    }

    void record(CameraPath& path, const Vertex& vertex, const BsdfSample& sample) const {
        if (light_paths_.any() && !sample.is_sharp()) {
            const Rivalry rivalry = rivalry_at(path, vertex, sample.wi, sample.pdf);
            if (path.bounces == 0 && rivalry.spread <= broadest_pdf)
                path.connection = rivalry.connection;
            path.caustic_rivalry = rivalry.connection > 0
                                       ? rivalry.connection * light_paths_.aimed_per_sample
                                       : light_paths_.merging_rivalry(vertex, rivalry.spread);
            path.unaimed_rivalry = rivalry.connection * light_paths_.unaimed_per_sample;
            path.unaimed_pdf = rivalry.unaimed_pdf;
        }
        if (sample.is_sharp() && path.counted_bounces() == 0 &&
            path.bounces < scene_.free_sharp_bounces)
            ++path.free_bounces;
        if (path.bounces == 0) path.first_lobe = sample.lobe;
        path.patience *= square(sample.eta);
        path.last_vertex = vertex.point.position;
        path.last_normal = vertex.lit_side();
        path.scatter_pdf = sample.pdf;
    }

    static bool is_caustic(const CameraPath& path) {
        return path.scatter_pdf == infinity && path.caustic_rivalry > 0;
    }

    void add_far_lights(const CameraPath& path) const {
        const Ray& ray = path.ray;
        for (std::size_t i = 0; i < scene_.lights.far.size(); ++i) {
            const std::optional<FarRadiance> light =
                scene_.lights.seen(i, path.query(scene_, ray.origin), ray.direction);
            if (!light) continue;
            float weight =
                mis_weight(path.scatter_pdf,
                           scene_.lights.far_pdf(i, {path.last_vertex, ray.direction}, light->pdf) *
                               scene_.lights.far_probability(i));
            if (is_caustic(path) && light->pdf > 0) {
                const float line_pdf =
                    AimFromAfar(scene_.aiming.targets).pdf(ray.origin, ray.direction);
                weight = camera_share(arriving_density(scene_, i, light->pdf, line_pdf),
                                      path.caustic_rivalry);
            }
            sink_.add(path, path.carry(light->radiance * weight, light->light_group, Lobe::none));
        }
    }

    void add_emission(const CameraPath& path, const Emissive& emissive, const Hit& hit,
                      const Vertex& vertex) const {
        const SurfacePoint& point = vertex.point;
        if (!emissive.shines_towards(point, vertex.wo)) return;
        const Id<LocalLight> light =
            scene_.lights.of(vertex.object->first_light, hit.location.triangle);
        float weight = 1;
        if (is_caustic(path)) {
            const float area = emitter_area(scene_.lights.local[light], scene_.geometry,
                                            hit.location, path.ray.time);
            const float pdf =
                AimFromPoint(scene_.aiming.targets, point.position, beam_of(emissive, point))
                    .pdf(vertex.wo);
            weight =
                camera_share(leaving_density(scene_, light, area, pdf, vertex.cosine(vertex.wo)),
                             path.caustic_rivalry);
        } else if (path.scatter_pdf != infinity) {
            const LightQuery query = path.query(scene_, path.last_vertex);
            weight = mis_weight(path.scatter_pdf, scene_.lights.pdf(light, query, path.last_normal,
                                                                    hit.location, point));
            if (path.unaimed_rivalry > 0) {
                const FirstLeg leg{light, vertex.cosine(vertex.wo),
                                   length_squared(point.position - query.from), path.unaimed_pdf};
                weight *= 1 - unaimed_share(scene_, leg, path.unaimed_rivalry);
            }
        }
        const Spectrum radiance =
            emissive.radiance_at(scene_.palette, path.ray.wavelengths, point.uv, vertex.wo);
        sink_.add(path, path.carry(radiance * weight, emissive.radiance.light_group, Lobe::none));
    }

    void add_direct_light(const CameraPath& path, const Vertex& vertex, const LightSample& light,
                          const BsdfValue& scattered) const {
        float weight = mis_weight(light.pdf, scattered.pdf);
        if (light_paths_.unaimed_per_sample > 0 && light.end) {
            const Rivalry rivalry = rivalry_at(path, vertex, light.direction, scattered.pdf);
            const FirstLeg leg{{light.light},
                               light.cosine,
                               length_squared(*light.end - vertex.point.position),
                               rivalry.unaimed_pdf};
            weight *= 1 - unaimed_share(scene_, leg,
                                        rivalry.connection * light_paths_.unaimed_per_sample);
        }
        const Spectrum radiance = scattered.value * light.weight * weight;
        const Vec3f start = vertex.point.lifted(light.direction);
        sink_.add_if_unblocked(path, {path.carry(radiance, light.light_group, scattered.lobe),
                                      light.end ? Segment::between(start, *light.end, path.ray.time)
                                                : Segment{start, light.direction, path.ray.time},
                                      vertex.enclosure_towards(path.enclosure, light.direction)});
    }

    [[gnu::noinline]] void add_photons(const CameraPath& path, const Vertex& vertex) const {
        const Wavelengths& wavelengths = path.ray.wavelengths;
        with_scatterer(
            scene_, vertex, wavelengths, Transport::radiance, [&](const auto& scatterer) {
                light_paths_.map_for(vertex).gather(
                    vertex, path.ray, [&](const Photon& photon, float kernel) {
                        if (path.counted_bounces() + photon.bounces >= scene_.max_bounces) return;
                        const BsdfValue scattered = scatterer.evaluate(photon.wi);
                        if (!(scattered.pdf > 0)) return;
                        const float rivalry = light_paths_.merging_rivalry(
                            vertex, vertex.projected(scattered.pdf, photon.wi));
                        const float weight =
                            (1 - camera_share(photon.density, rivalry)) * kernel /
                            (light_paths_.aimed_count * std::max(vertex.cosine(photon.wi), 1e-3F));
                        const Spectrum flux =
                            photon.weight * photon.emission.at(scene_.palette.rows, wavelengths);
                        Contribution light = path.carry(scattered.value * flux * weight,
                                                        photon.emission.light_group, Lobe::none);
                        light.is_caustic = true;
                        sink_.add(path, light);
                    });
            });
    }

    const Scene& scene_;
    const LightPaths& light_paths_;
    Sink& sink_;
};

}  // namespace balmer
