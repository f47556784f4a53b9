#pragma once

#include "balmer/transport/hiding.hpp"

namespace balmer {

/// What happens to a light path where its ray ends, in stages. An aimed path must first scatter
/// sharply, and a guided one not; otherwise it is dropped, so that no light is found by both.
///
/// The sink takes `store(vertex, photon)`, and for `connect` also
/// `split(path, vertex, wi, bsdf_value)` and `add_if_unblocked(path, shadow_ray)`.
template <class Sink>
class LightIntegrator {
public:
    LightIntegrator(const Scene& scene, const LightPaths& light_paths, const PixelRegion& region,
                    Sink& sink)
        : scene_(scene), light_paths_(light_paths), region_(region), sink_(sink) {}

    /// Stores the path's photon, and fills in the vertex if it scatters there.
    Outcome arrive(LightPath& path, const Hit& hit, float u_flight, float u_material,
                   Vertex& vertex) const {
        if (path.bounces >= scene_.max_bounces) return Outcome::ends;
        if (const std::optional<Spectrum> scattering = fly(scene_, path, hit, u_flight, vertex)) {
            // The camera path that gathers the photon brings a scattering coefficient of its own.
            store(path, vertex, if_positive(*scattering, path.throughput / *scattering, 0.0F));
        } else {
            if (!hit.object) return Outcome::ends;
            land(scene_, path, hit, vertex);
            const Visibility& visibility = vertex.object->visibility;
            if (scene_.has_ray_rules && slips_past(path, visibility, u_material))
                return go_straight(path, vertex);
            if (!is_hole(path, vertex)) store(path, vertex, path.throughput);
            const Outcome outcome =
                meet(scene_, path, vertex, scene_.surface_of(*vertex.object), u_material);
            if (outcome == Outcome::passes && !keep_kinds_that_met(path, visibility))
                return Outcome::ends;
            if (outcome != Outcome::scatters) return outcome;
        }
        const bool is_straight = path.bounces == 0;
        const bool is_broad = vertex.is_in_medium() || vertex.object->sharpness == Sharpness::none;
        if (is_straight && path.is_aimed && is_broad) return Outcome::ends;
        if (is_straight && !path.is_aimed) {
            if (vertex.is_wholly_sharp() && !vertex.object->is_see_through) return Outcome::ends;
            if (path.light) path.leg.reach = reach_of(path, vertex);
        }
        if (const Fluorescent* dye = dye_at(vertex)) path.shift(scene_, *dye, vertex.point.uv);
        return Outcome::scatters;
    }

    /// Nothing if the camera is not to see this vertex.
    Maybe<Sighting> sight(const LightPath& path, const Vertex& vertex) const {
        if (path.bounces == 0 ? path.is_aimed || !vertex.is_in_medium() : vertex.is_wholly_sharp())
            return std::nullopt;
        if (scene_.has_ray_rules && !vertex.is_in_medium() && !vertex.object->visibility.is_shown())
            return std::nullopt;
        return scene_.camera.sight(scene_.geometry.motion_keys, vertex.point.position,
                                   path.exposure(path.u_lens));
    }

    /// Evaluates the BSDF from the camera's side, exactly as a camera path would.
    void connect(const LightPath& path, const Vertex& reached, const Maybe<Sighting>& sighting,
                 Vec2f u_filter) const {
        const Camera& camera = scene_.camera;
        if (!sighting) return;
        const PixelFilter::Offset offset = camera.filter.sample_pixel(sighting->raster, u_filter);
        const std::optional<std::uint32_t> pixel =
            pixel_at(camera.in_frame(sighting->raster - offset.pixels));
        if (!pixel) return;

        Vertex vertex = reached;
        const Segment sight_line =
            Segment::between(vertex.point.position, sighting->origin, path.ray.time);
        const Enclosure enclosure = vertex.enclosure_towards(path.enclosure, sight_line.direction);
        const Vec3f wi = vertex.wo;
        vertex.face(sight_line.direction);
        Wavelengths fresh = path.ray.wavelengths;
        fresh.hero_odds = camera.chromatic_aberration == 0 ? 1.0F / wavelength_count
                                                           : Spectrum::only(fresh.hero, 1);
        const BsdfValue scattered =
            with_scatterer(scene_, vertex, fresh, Transport::radiance,
                           [&](const auto& scatterer) { return scatterer.evaluate(wi); });
        const float spread = vertex.projected(scattered.pdf, wi);
        if (!(spread > 0) || (path.is_diffused && spread > broadest_pdf)) return;
        if (scene_.has_ray_rules && (path.kinds & kind_of(scattered.lobe)) == 0) return;

        const float rivalry = connection_rivalry(camera, vertex, sight_line.length, spread);
        const Lead lead =
            path.is_aimed
                ? Lead{}
                : path.leg.lead_for(rivalry, path.bounces == 0 ? scattered.pdf : path.leg_pdf);
        const float weight = weight_of(path, rivalry, lead) * offset.weight *
                             sighting->pixel_density * vertex.cosine(vertex.wo) / vertex.cosine(wi);
        Spectrum value = path.throughput * path.source * scattered.value * weight;
        if (camera.chromatic_aberration != 0) value *= path.ray.wavelengths.hero_alone();
        sink_.split(path, vertex, wi, scattered);
        sink_.add_if_unblocked(
            path,
            {{value, *pixel, path.ray.wavelengths.set, path.emission.light_group, scattered.lobe,
              path.bounces == 0 ? Route::direct : Route::indirect, path.is_aimed, lead},
             Segment::between(vertex.point.lifted(vertex.wo), sighting->origin, path.ray.time),
             enclosure});
    }

    Maybe<BsdfSample> consult_material(const LightPath& path, const Vertex& vertex,
                                       const Sample& u) const {
        return with_scatterer(scene_, vertex, path.ray.wavelengths, Transport::importance,
                              [&](const auto& scatterer) { return scatterer.sample(u); });
    }

    /// Returns whether the path goes on, with a new ray.
    bool scatter(LightPath& path, const Vertex& vertex, Maybe<BsdfSample>& sample,
                 float u_roulette) const {
        if (!sample) return false;
        if (scene_.has_ray_rules && !may_follow(scene_, path, vertex, *sample)) return false;
        if (path.bounces == 0 && !sample->is_undeflected && sample->is_sharp() != path.is_aimed)
            return false;
        if (path.bounces == 0 && !sample->is_sharp()) {
            Vertex reversed = vertex;
            reversed.face(sample->wi);
            path.leg_pdf = impartial_pdf(scene_, reversed, path.ray.wavelengths, vertex.wo);
        }
        path.is_diffused |= !sample->is_sharp();
        // It leaves no more photons, and meters have no pixels to connect it to.
        if (path.is_diffused && region_.pixel_count() == 0) return false;
        // Shading normals make scattering asymmetric; this restores what camera paths see (Veach
        // 1997, 5.3).
        if (!vertex.is_in_medium()) {
            const auto tilt = [&](Vec3f w) {
                return std::abs(dot(w, vertex.frame.z)) / vertex.cosine(w);
            };
            sample->weight *= tilt(vertex.wo) / tilt(sample->wi);
        }
        return follow(path, vertex, *sample, u_roulette);
    }

private:
    /// Photons left on the boundary of a fog would be gathered by a floor just beside it.
    bool is_hole(const LightPath& path, const Vertex& vertex) const {
        const auto textures = TextureReader::at(scene_.palette, path.ray.wavelengths, vertex.point);
        return vertex.object->opacity && textures.number(vertex.object->opacity) <= 0;
    }

    void store(const LightPath& path, const Vertex& vertex, const Spectrum& throughput) const {
        if (path.bounces == 0 || path.is_diffused || vertex.is_wholly_sharp()) return;
        const Spectrum weight = throughput * path.filter;
        sink_.store(vertex, {weight, path.emission, vertex.wo, vertex.point.normal, path.density,
                             path.ray.time, path.ray.wavelengths.set,
                             static_cast<std::uint16_t>(std::min(path.bounces, 0xffffU)),
                             max_lane(weight) <= mean(weight) * 1.0001F, path.kinds});
    }

    /// The pixel that a camera path would have come from, in the region's numbering.
    std::optional<std::uint32_t> pixel_at(Vec2f raster) const {
        const Vec2f place = raster - cast<float>(region_.origin);
        if (!(place.x >= 0 && place.y >= 0 && place.x < region_.size.x && place.y < region_.size.y))
            return std::nullopt;
        return region_.index_of(region_.origin + cast<int>(place));
    }

    float reach_of(const LightPath& path, const Vertex& first) const {
        const Vec3f position = first.point.position;
        return scene_.lights.chance_of(path.light, {position, first.lit_side()}) *
               length_squared(position - path.start);
    }

    /// The path's MIS weight, over the number of its kind for each sample per pixel.
    float weight_of(const LightPath& path, float rivalry, const Lead& lead) const {
        if (path.is_aimed) {
            const float count = light_paths_.aimed_per_sample;
            return (1 - camera_share(path.density, count * rivalry)) / count;
        }
        const float odds_per_path = lead.gain * light_paths_.guide.worth * path.density;
        return odds_per_path / (1 + odds_per_path * light_paths_.guided_per_sample);
    }

    const Scene& scene_;
    const LightPaths& light_paths_;
    PixelRegion region_;
    Sink& sink_;
};

}  // namespace balmer
