#pragma once

#include "balmer/transport/camera_path.hpp"
#include "balmer/transport/caustics.hpp"
#include "balmer/transport/guided.hpp"
#include "balmer/transport/meter_path.hpp"
#include "balmer/transport/shadow.hpp"

namespace balmer {

struct Scattering {
    BsdfValue towards_light;
    Maybe<BsdfSample> sample;
};

/// What happens to a camera path where its ray ends, in stages. Light is found by sampling
/// the lights, by hitting them and by gathering photons, weighed by multiple importance sampling.
///
/// The sink takes `add(path, contribution)`, `add_if_unblocked(path, shadow_ray)`, and
/// `see_through(path)` for a path that ends in a hole of the picture.
template <class Sink>
class Integrator {
public:
    Integrator(const Scene& scene, const LightPaths& light_paths, Sink& sink)
        : scene_(scene), light_paths_(light_paths), sink_(sink) {}

    /// Adds the light that the ray meets, and fills in the vertex if the path scatters there.
    Outcome arrive(CameraPath& path, const Hit& hit, float u_flight, float u_material,
                   Vertex& vertex) const {
        if (path.is_at_meter) return meet_meter(scene_, path, vertex);
        if (fly(scene_, path, hit, u_flight, vertex))
            return path.may_scatter() ? Outcome::scatters : Outcome::ends;
        if (!hit.object) {
            if (!scene_.has_ray_rules || reaches_far_lights(path)) add_far_lights(path);
            return Outcome::ends;
        }
        land(scene_, path, hit, vertex);
        if (scene_.has_ray_rules) return arrive_by_rules(path, hit, u_material, vertex);
        const Reflective* material = match(
            vertex.object->material, [](const Reflective& reflective) { return &reflective; },
            [&](const Emissive& emissive) {
                add_emission(path, emissive, hit, vertex);
                return scene_.surface_of(emissive);
            });
        return settle(path, vertex, material, u_material);
    }

    LightChoice choose_light(const CameraPath& path, const Vertex& vertex, float u) const {
        if (vertex.is_wholly_sharp() || path.counted_bounces() >= scene_.max_bounces) return {};
        return scene_.lights.choose({vertex.point.position, vertex.lit_side()}, u);
    }

    Maybe<LightSample> sample_light(const CameraPath& path, const Vertex& vertex,
                                    LightChoice choice, Vec2f u) const {
        return scene_.lights.sample(choice, path.query(scene_, vertex.point.position), u);
    }

    /// Builds the vertex's BSDF once, for both of its uses.
    Scattering consult_material(const CameraPath& path, const Vertex& vertex,
                                const Maybe<LightSample>& light, const Sample& u) const {
        return with_scatterer(
            scene_, vertex, path.ray.wavelengths, Transport::radiance, [&](const auto& scatterer) {
                return Scattering{light ? scatterer.evaluate(light->direction) : BsdfValue{},
                                  scatterer.sample(u)};
            });
    }

    void gather_light(const CameraPath& path, const Vertex& vertex, const Maybe<LightSample>& light,
                      const BsdfValue& towards_light) const {
        if (towards_light.pdf > 0) add_direct_light(path, vertex, *light, towards_light);
        if (light_paths_.aimed_count > 0 && path.bounces > 0 && path.connection == 0 &&
            !vertex.is_wholly_sharp()) {
            add_photons(path, vertex);
        }
    }

    /// Returns whether the path goes on, with a new ray.
    bool scatter(CameraPath& path, const Vertex& vertex, const Maybe<BsdfSample>& sample,
                 float u_roulette) const {
        if (!sample) return false;
        if (!sample->is_undeflected) {
            if (path.counted_bounces() >= scene_.max_bounces) return false;
            record(path, vertex, *sample);
        }
        return follow(path, vertex, *sample, u_roulette);
    }

private:
    Outcome settle(CameraPath& path, Vertex& vertex, const Reflective* material, float u) const {
        const Outcome outcome = meet(scene_, path, vertex, material, u);
        if (outcome != Outcome::scatters) return outcome;
        if (const Fluorescent* dye = dye_at(vertex)) path.shift(scene_, *dye, vertex.point.uv);
        return outcome;
    }

    bool reaches_far_lights(const CameraPath& path) const {
        if (path.bounces > 0 || !scene_.is_transparent) return path.may_meet_light();
        sink_.see_through(path);
        return false;
    }

    /// A ray looks both for lights and for the next vertex. Where an object is hidden from only one
    /// of those searches, the path goes on with one of them at random.
    [[gnu::noinline]] Outcome arrive_by_rules(CameraPath& path, const Hit& hit, float u,
                                              Vertex& vertex) const {
        const Object& object = *vertex.object;
        const bool is_hidden = object.visibility.hides_from(path.own_kind);
        if (path.bounces == 0 && !is_hidden && object.visibility.matte != Matte::none) {
            if (u >= opacity_at(scene_, path.ray.wavelengths, vertex))
                return go_straight(path, vertex);
            sink_.see_through(path);
            return Outcome::ends;
        }
        const auto* emissive = std::get_if<Emissive>(&object.material);
        if (emissive != nullptr && !is_hidden && path.may_meet_light())
            add_emission(path, *emissive, hit, vertex);

        const RayKinds passing = path.kinds & object.visibility.hidden_from;
        path.kinds &= ~passing;
        const bool may_stop = path.may_scatter() || (path.kinds != 0 && object.is_see_through);
        if (passing != 0 && may_stop) path.throughput *= 2;
        if (passing != 0 && (!may_stop || choose(0.5F, u))) {
            path.kinds = passing;
            return go_straight(path, vertex);
        }
        if (path.may_scatter()) return settle(path, vertex, scene_.surface_of(object), u);
        if (!may_stop) return Outcome::ends;
        path.throughput *= surface_transmittance(scene_, path.ray.wavelengths, vertex);
        return go_straight(path, vertex);
    }

    /// That of connection, for a path whose first vertex this is and that goes on to `wi`.
    float rivalry_at_first(const CameraPath& path, const Vertex& vertex, Vec3f wi,
                           float pdf) const {
        return connection_rivalry(scene_.camera, vertex,
                                  length(vertex.point.position - path.last_vertex),
                                  vertex.projected(pdf, wi));
    }

    /// That of connection, if guided paths serve the light that comes straight from `wi`. On the
    /// surface that the camera sees, stratified shadow rays do better.
    float guided_rivalry(const CameraPath& path, const Vertex& vertex, Vec3f wi, float pdf) const {
        if (!light_paths_.has_leads()) return 0;
        if (path.bounces > 0) return path.connection;
        return vertex.is_in_medium() ? rivalry_at_first(path, vertex, wi, pdf) : 0;
    }

    /// Only light that can go through a surface is steered by the hero.
    float guided_pdf(const CameraPath& path, const Vertex& vertex, Vec3f wi, float pdf) const {
        return vertex.transmits ? impartial_pdf(scene_, vertex, path.ray.wavelengths, wi) : pdf;
    }

    void share_with_guided_paths(Contribution& light, const Lead& lead) const {
        light.lead = lead;
        light.value *= 1 / (1 + light_paths_.guided_odds(lead));
    }

    void rank_against_light_paths(CameraPath& path, const Vertex& vertex,
                                  const BsdfSample& sample) const {
        path.guided_rivalry = guided_rivalry(path, vertex, sample.wi, sample.pdf);
        if (path.guided_rivalry > 0)
            path.guided_pdf = guided_pdf(path, vertex, sample.wi, sample.pdf);
        const float spread = vertex.projected(sample.pdf, sample.wi);
        float connection = path.connection;
        if (path.bounces == 0) {
            connection = rivalry_at_first(path, vertex, sample.wi, sample.pdf);
            if (spread <= broadest_pdf) path.connection = connection;
        }
        path.caustic_rivalry = connection > 0 ? connection * light_paths_.aimed_per_sample
                                              : light_paths_.merging_rivalry(vertex, spread);
    }

    void record(CameraPath& path, const Vertex& vertex, const BsdfSample& sample) const {
        if (light_paths_.any() && !sample.is_sharp())
            rank_against_light_paths(path, vertex, sample);
        if (sample.is_sharp() && path.counted_bounces() == 0 &&
            path.bounces < scene_.free_sharp_bounces)
            ++path.free_bounces;
        if (path.bounces == 0) {
            path.first_lobe = sample.lobe;
            // On a dark surface, a dim path is all the light that the pixel has.
            path.patience *=
                0.5F / std::clamp(mean(sample.weight) * square(sample.eta), 0.02F, 0.5F);
        }
        path.patience *= square(sample.eta);
        path.last_vertex = vertex.point.position;
        path.last_normal = vertex.lit_side();
        path.scatter_pdf = sample.pdf;
        if (!scene_.has_ray_rules) return;
        path.own_kind = kind_of(sample.lobe);
        path.kinds = sample.is_sharp() ? path.own_kind : path.own_kind | rays::shadow;
    }

    static bool is_caustic(const CameraPath& path) {
        return path.scatter_pdf == infinity && path.caustic_rivalry > 0;
    }

    static bool is_guided(const CameraPath& path) {
        return path.scatter_pdf != infinity && path.guided_rivalry > 0;
    }

    void add_far_lights(const CameraPath& path) const {
        const Ray& ray = path.ray;
        for (std::uint32_t i = 0; i < scene_.lights.far.size(); ++i) {
            const Maybe<FarRadiance> light =
                scene_.lights.seen(i, path.query(scene_, ray.origin), ray.direction);
            if (!light) continue;
            const float chance = scene_.lights.far_probability(i);
            float weight = mis_weight(
                path.scatter_pdf,
                scene_.lights.far_pdf(i, {path.last_vertex, ray.direction}, light->pdf) * chance);
            if (is_caustic(path) && light->pdf > 0) {
                const float line_pdf =
                    AimFromAfar(scene_.aiming.targets).pdf(ray.origin, ray.direction);
                weight = camera_share(arriving_density(scene_, i, light->pdf, line_pdf),
                                      path.caustic_rivalry);
            }
            Contribution found =
                path.carry(light->radiance * weight, light->light_group, Route::background);
            if (is_guided(path)) {
                const FirstLeg leg = far_leg(light_paths_.guide.layout, i, path.last_vertex,
                                             ray.direction, light->pdf, chance);
                share_with_guided_paths(found, leg.lead_for(path.guided_rivalry, path.guided_pdf));
            }
            sink_.add(path, found);
        }
    }

    void add_emission(const CameraPath& path, const Emissive& emissive, const Hit& hit,
                      const Vertex& vertex) const {
        const SurfacePoint& point = vertex.point;
        if (!emissive.shines_towards(point, vertex.wo)) return;
        const Id<LocalLight> light =
            scene_.lights.of(vertex.object->first_light, hit.location.triangle);
        float weight = 1;
        Lead lead;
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
            const float chance =
                scene_.lights.chance_of(light, {path.last_vertex, path.last_normal});
            const LightQuery query = path.query(scene_, path.last_vertex);
            if (chance > 0) {
                weight = mis_weight(path.scatter_pdf,
                                    chance * scene_.lights.pdf(light, query, hit.location, point));
            }
            if (is_guided(path)) {
                lead = local_leg(scene_, light_paths_.guide.layout, light, vertex.wo,
                                 vertex.cosine(vertex.wo),
                                 chance * length_squared(point.position - query.from))
                           .lead_for(path.guided_rivalry, path.guided_pdf);
            }
        }
        const Spectrum radiance =
            emissive.radiance_at(scene_.palette, path.ray.wavelengths, point, vertex.wo);
        Contribution found =
            path.carry(radiance * weight, emissive.radiance.light_group, Route::emission);
        if (lead.gain > 0) share_with_guided_paths(found, lead);
        sink_.add(path, found);
    }

    FirstLeg leg_to(const LightSample& light, Vec3f from) const {
        const OutletLayout& layout = light_paths_.guide.layout;
        if (!light.end) {
            return far_leg(layout, light.light, from, light.direction, light.pdf / light.chance,
                           light.chance);
        }
        return local_leg(scene_, layout, {light.light}, -light.direction, light.cosine,
                         light.chance * length_squared(*light.end - from));
    }

    void add_direct_light(const CameraPath& path, const Vertex& vertex, const LightSample& light,
                          const BsdfValue& scattered) const {
        if (scene_.has_ray_rules && light.end &&
            (scene_.hidden_lights[light.light] & kind_of(scattered.lobe)) != 0)
            return;
        Contribution found =
            path.carry(scattered.value * light.weight * mis_weight(light.pdf, scattered.pdf),
                       light.light_group, scattered.lobe);
        const float rivalry = guided_rivalry(path, vertex, light.direction, scattered.pdf);
        if (rivalry > 0) {
            const float pdf = guided_pdf(path, vertex, light.direction, scattered.pdf);
            share_with_guided_paths(found,
                                    leg_to(light, vertex.point.position).lead_for(rivalry, pdf));
        }
        const Vec3f start = vertex.point.lifted(light.direction);
        sink_.add_if_unblocked(path, {found,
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
                        if (!(scattered.pdf > 0) || (photon.kinds & kind_of(scattered.lobe)) == 0)
                            return;
                        const float rivalry = light_paths_.merging_rivalry(
                            vertex, vertex.projected(scattered.pdf, photon.wi));
                        const float weight =
                            (1 - camera_share(photon.density, rivalry)) * kernel /
                            (light_paths_.aimed_count * std::max(vertex.cosine(photon.wi), 1e-3F));
                        const Spectrum flux =
                            photon.weight * photon.emission.at(scene_.palette.rows, wavelengths);
                        Contribution light =
                            path.carry(scattered.value * flux * weight, photon.emission.light_group,
                                       scattered.lobe);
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
