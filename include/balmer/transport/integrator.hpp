#pragma once

#include <concepts>

#include "balmer/transport/path.hpp"
#include "balmer/transport/roulette.hpp"
#include "balmer/transport/vertex.hpp"

namespace balmer {

/// Where a path's light goes.
template <class T>
concept ContributionSink = requires(T& sink, const Contribution& light, const Segment& shadow) {
    sink.add(light);
    sink.add_if_unblocked(light, shadow);
};

/// What happens to a camera path where its ray ends. Light is found both by sampling the lights and
/// by hitting them, and the two are weighed by multiple importance sampling.
template <ContributionSink Sink>
class Integrator {
public:
    Integrator(const Scene& scene, Sink& sink) : scene_(scene), sink_(sink) {}

    /// Returns whether the path goes on, with a new ray.
    bool advance(Path& path, const Hit& hit, const Sample& u_light, const Sample& u_scatter) const {
        if (!hit.object) {
            add_far_lights(path);
            return false;
        }
        const Object& object = scene_.objects[hit.object];
        const SurfacePoint point = scene_.point_at(hit, path.ray.time);
        const Reflective* surface = match(
            object.material, [](const Reflective& reflective) { return &reflective; },
            [&](const Emissive& emissive) {
                add_emission(path, emissive, {object.first_light.index + hit.location.triangle},
                             hit.location, point);
                return emissive.surface ? &scene_.surfaces[emissive.surface] : nullptr;
            });
        if (surface == nullptr || path.bounces >= scene_.max_bounces) return false;

        const Vertex vertex(point, path.ray.direction);
        const Shading shading =
            vertex.shading(scene_.palette, path.ray.wavelengths, Transport::radiance);
        return with_bsdf(*surface, shading, [&](const Bsdf auto& bsdf) {
            if (!bsdf.is_sharp()) add_direct_light(path, vertex, bsdf, u_light);
            return scatter(path, vertex, bsdf, u_scatter);
        });
    }

private:
    LightQuery query(const Path& path, Vec3f from) const {
        return {scene_.geometry, scene_.palette, path.ray.wavelengths, from, path.ray.time};
    }

    void add_far_lights(const Path& path) const {
        for (std::size_t i = 0; i < scene_.lights.far.size(); ++i) {
            const std::optional<FarRadiance> light =
                scene_.lights.seen(i, query(path, path.ray.origin), path.ray.direction);
            if (!light) continue;
            sink_.add(path.contribution(light->radiance * mis_weight(path.scatter_pdf, light->pdf),
                                        light->light_group, Lobe::none));
        }
    }

    void add_emission(const Path& path, const Emissive& emissive, Id<LocalLight> light,
                      const ShapeLocation& location, const SurfacePoint& point) const {
        if (!emissive.shines_towards(point, -path.ray.direction)) return;
        Spectrum radiance = emissive.radiance_at(scene_.palette, path.ray.wavelengths, point.uv);
        if (path.scatter_pdf != infinity) {
            radiance *=
                mis_weight(path.scatter_pdf,
                           scene_.lights.pdf(light, query(path, path.ray.origin), location, point));
        }
        sink_.add(path.contribution(radiance, emissive.radiance.light_group, Lobe::none));
    }

    template <Bsdf Scattering>
    void add_direct_light(const Path& path, const Vertex& vertex, const Scattering& bsdf,
                          const Sample& u) const {
        const std::optional<LightSample> light =
            scene_.lights.sample(query(path, vertex.point.position), u);
        if (!light || (!Scattering::transmits && vertex.crosses(light->direction))) return;
        const BsdfValue scattered = bsdf.evaluate(vertex.frame.to_local(light->direction));
        if (!(scattered.pdf > 0)) return;

        const Spectrum radiance =
            scattered.value * light->weight * mis_weight(light->pdf, scattered.pdf);
        const Vec3f start = vertex.point.lifted(light->direction);
        sink_.add_if_unblocked(path.contribution(radiance, light->light_group, scattered.lobe),
                               light->end ? Segment::between(start, *light->end, path.ray.time)
                                          : Segment{start, light->direction, path.ray.time});
    }

    template <Bsdf Scattering>
    static bool scatter(Path& path, const Vertex& vertex, const Scattering& bsdf, const Sample& u) {
        const std::optional<BsdfSample> sample = bsdf.sample(u);
        if (!sample) return false;
        const Vec3f direction = normalize(vertex.frame.from_local(sample->wi));
        if (!Scattering::transmits && vertex.crosses(direction)) return false;

        path.ray.origin = vertex.point.lifted(direction);
        path.ray.direction = direction;
        path.ray.wavelengths.hero_odds *= sample->hero_evidence;
        path.throughput *= sample->weight;
        path.compression *= square(sample->eta);
        path.scatter_pdf = sample->pdf;
        if (path.bounces++ == 0) path.first_lobe = sample->lobe;
        return survives_roulette(path, u.fourth) && is_finite(path.ray.origin + direction);
    }

    const Scene& scene_;
    Sink& sink_;
};

}  // namespace balmer
