#pragma once

#include "balmer/transport/roulette.hpp"
#include "balmer/transport/vertex.hpp"

namespace balmer {

// The moves that camera paths and light paths share.

/// What becomes of a path where its ray ends.
enum class Outcome : std::uint8_t { ends, passes, scatters };

/// Carries the path through its medium as far as the hit. If it scatters on the way, fills in the
/// vertex and gives the scattering coefficient there.
[[gnu::noinline]] inline std::optional<Spectrum> fly(const Scene& scene, Path& path,
                                                     const Medium& medium, const Hit& hit, float u,
                                                     Vertex& vertex) {
    Segment segment = path.segment();
    segment.length = hit.distance;
    RandomStream random = path.random(0);
    const Flight flight =
        MediumCrossing(medium, {scene.palette, path.ray.wavelengths}, scene.grid_values, segment)
            .fly(u, random);
    path.throughput *= flight.weight;
    path.ray.wavelengths.hero_odds = flight.hero_odds;
    if (flight.distance == infinity) return std::nullopt;
    vertex = {.point = {segment.origin + segment.direction * flight.distance},
              .anisotropy = medium.anisotropy,
              .scattering = max_lane(flight.scattering)};
    vertex.face(-segment.direction);
    return flight.scattering;
}

inline std::optional<Spectrum> fly(const Scene& scene, Path& path, const Hit& hit, float u,
                                   Vertex& vertex) {
    if (scene.media.empty()) return std::nullopt;
    const Id<Medium> medium = path.enclosure.medium(scene.solids);
    return medium ? fly(scene, path, scene.media[medium], hit, u, vertex) : std::nullopt;
}

/// Fills in as much of the vertex as the hit alone gives.
inline void land(const Scene& scene, const Path& path, const Hit& hit, Vertex& vertex) {
    vertex.point = scene.point_at(hit, path.ray.time);
    vertex.wo = -path.ray.direction;
    vertex.object = &scene.objects[hit.object];
    vertex.outer_ior = nullptr;
}

/// Starts the path's next ray. Returns whether that can be traced.
inline bool depart(Path& path, const Vertex& vertex, Vec3f direction) {
    path.enclosure = vertex.enclosure_towards(path.enclosure, direction);
    path.ray.origin = vertex.point.lifted(direction);
    path.ray.direction = direction;
    ++path.steps;
    // Also stops a path that has strayed too far through an unbounded medium.
    return length_squared(path.ray.origin + direction) < 1e30F;
}

inline Outcome go_straight(Path& path, const Vertex& vertex) {
    return depart(path, vertex, path.ray.direction) ? Outcome::passes : Outcome::ends;
}

/// Picks between two options with `u`, and leaves it uniform for the next choice.
inline bool choose(float chance, float& u) {
    const bool chosen = u < chance;
    u = std::min(chosen ? u / chance : (u - chance) / (1 - chance), just_below_one);
    return chosen;
}

/// Stands in for a solid's surface where it lies within a solid that outranks it.
inline constexpr Reflective drowned_surface = Glass{};

/// Settles which material the path meets on this surface, if it does not go through a hole.
inline Outcome meet(const Scene& scene, Path& path, Vertex& vertex, const Reflective* material,
                    float u) {
    const Object& object = *vertex.object;
    const auto textures = TextureReader::at(scene.palette, path.ray.wavelengths, vertex.point);
    if (object.opacity && !choose(textures.number(object.opacity), u))
        return go_straight(path, vertex);
    if (material == nullptr) return Outcome::ends;
    if (const Id<Solid> own = object.boundary.solid) {
        Enclosure outside = path.enclosure;
        if (dot(vertex.wo, vertex.point.normal) < 0) outside.leave(object.boundary);
        if (const Solid* outer = outside.refractor(scene.solids)) {
            const bool is_drowned = outer->rank >= scene.solids[own].rank;
            if (is_drowned) material = &drowned_surface;
            vertex.outer_ior = is_drowned ? nullptr : &*outer->ior;
        }
    }
    Id<Relief> relief = object.relief;
    while (const auto* mix = std::get_if<Mix>(material)) {
        path.throughput *= mix->gain;
        const bool is_second = choose(mix->chance_of_second(textures), u);
        material = &scene.surfaces[{is_second ? mix->second : mix->first}];
        if (const Id<Relief> own = is_second ? mix->second_relief : mix->first_relief) relief = own;
    }
    vertex.has_relief = bool(relief);
    if (relief) {
        vertex.point.shading_normal =
            tilted_normal(scene.palette.reliefs[relief], textures, vertex.point);
    }
    vertex.material = material;
    vertex.transmits = transmits(*material);
    vertex.face(vertex.wo);
    return Outcome::scatters;
}

inline const Fluorescent* dye_at(const Vertex& vertex) {
    return vertex.is_in_medium() ? nullptr : std::get_if<Fluorescent>(vertex.material);
}

/// Gives the path new wavelengths, which owe nothing to the old.
inline void redraw_wavelengths(const Scene& scene, Path& path) {
    RandomStream random = path.random(1);
    path.draw_wavelengths(scene, {random.next(), random.next()});
}

/// Follows a sample whose direction is in render space. Returns whether the path goes on.
inline bool follow(Path& path, const Vertex& vertex, const BsdfSample& sample, float u_roulette) {
    path.ray.wavelengths.hero_odds *= sample.hero_evidence;
    path.throughput *= sample.weight;
    path.bounces += sample.is_undeflected ? 0 : 1;
    return depart(path, vertex, sample.wi) && survives_roulette(path, u_roulette);
}

}  // namespace balmer
