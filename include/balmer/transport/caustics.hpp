#pragma once

#include "balmer/light/emitter_point.hpp"
#include "balmer/light/light_guide.hpp"
#include "balmer/transport/photon_map.hpp"

namespace balmer {

// A caustic path leaves a light by one or more sharp bounces, and then scatters broadly at a vertex
// X. No shadow ray can find it. A camera path may hit the light by chance, and exactly one of two
// techniques from the light's side finds it too:
//
// - Connection: the light path goes on, and joins the camera. This serves whenever the camera sees
//   X directly, or sees directly a later vertex that scatters broadly. It has no bias.
// - Merging: the camera path gathers photons at X. This serves the rest, such as a pool's floor.
//
// The two sides are weighed by MIS. Sharp bounces conserve etendue, and broad ones have about the
// same density in both directions, so the ratio of the sides' densities depends only on the path's
// ends: `density` at the light, and `rivalry` at the other. Both sides work it out alike, so their
// weights sum to one even where it is only an estimate.

/// Per projected solid angle. A narrower lobe is not worth connecting to the camera through.
inline constexpr float broadest_pdf = 4;

/// For one light path for each sample per pixel. `spread` is the density, per projected solid
/// angle, with which a camera path scatters at the vertex that it sees.
inline float connection_rivalry(const Camera& camera, const Vertex& vertex, float distance,
                                float spread) {
    return camera.footprint(distance) / (std::max(vertex.cosine(vertex.wo), 1e-3F) * spread);
}

/// What one round knows of its light paths.
struct LightPaths {
    /// Those aimed at sharp surfaces: for each sample per pixel, and in the whole round.
    float aimed_per_sample = 0, aimed_count = 0;
    /// See guided.hpp.
    float guided_per_sample = 0;
    LightGuide guide;
    /// Whether contributions get their leads even if no guided paths are traced.
    bool wants_leads = false;
    PhotonMap on_surfaces, in_media;
    /// Only its radius is set: light paths add to a meter themselves, as they go through its head.
    PhotonMap at_meters;

    const PhotonMap& map_for(const Vertex& vertex) const {
        return vertex.is_in_medium() ? in_media : vertex.object->is_meter ? at_meters : on_surfaces;
    }

    bool has_leads() const { return guided_per_sample > 0 || wants_leads; }
    bool any() const { return aimed_count > 0 || has_leads(); }

    /// How much more often guided paths find this path than camera paths do.
    float guided_odds(const Lead& lead) const {
        return lead.gain * guide.worth * guided_per_sample * guide.density(lead.outlet, lead.place);
    }

    float merging_rivalry(const Vertex& vertex, float spread) const {
        const float radius = map_for(vertex).radius_at(vertex);
        // A kernel's bias in a medium grows with its optical depth, and camera paths have none.
        const float depth = vertex.is_in_medium() ? radius * vertex.scattering : 0;
        return aimed_count * pi * square(radius) / (spread * (1 + square(depth / 0.01F)));
    }
};

/// The weight of a camera path that hits the light. The light's side gets the rest.
inline float camera_share(float density, float rivalry) {
    return density == infinity ? 0 : 1 / (1 + square(density * rivalry));
}

/// The density, per area and projected solid angle, of a light path that leaves a surface this way.
inline float leaving_density(const Scene& scene, Id<LocalLight> light, float area,
                             float direction_pdf, float cosine) {
    return scene.aiming.choice.probability(light.index) * direction_pdf /
           (area * std::max(cosine, 1e-6F));
}

/// The same for a far light, per solid angle and area square to the ray.
inline float arriving_density(const Scene& scene, std::size_t far_index, float direction_pdf,
                              float line_pdf) {
    return scene.aiming.choice.probability(scene.lights.local.size() + far_index) * line_pdf *
           direction_pdf;
}

}  // namespace balmer
