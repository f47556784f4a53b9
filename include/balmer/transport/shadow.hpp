#pragma once

#include "balmer/transport/vertex.hpp"

namespace balmer {

/// Out of line, so that its large frame is not on the stack once for each level of a mix.
[[gnu::noinline]] inline Spectrum unmixed_share(const Reflective& material,
                                                const Shading& shading) {
    return match(material, [&](const auto& kind) -> Spectrum {
        if constexpr (requires { make_bsdf(kind, shading).undeflected(); }) {
            return make_bsdf(kind, shading).undeflected();
        }
        return 0.0F;
    });
}

/// The share of light that goes straight through a material.
inline Spectrum undeflected_share(const Scene& scene, const Reflective& material,
                                  const Shading& shading) {
    const auto* blend = std::get_if<Mix>(&material);
    if (blend == nullptr) return unmixed_share(material, shading);
    return mix(undeflected_share(scene, scene.surfaces[{blend->first}], shading),
               undeflected_share(scene, scene.surfaces[{blend->second}], shading),
               blend->chance_of_second(shading.textures)) *
           blend->gain;
}

inline float opacity_at(const Scene& scene, const Wavelengths& wavelengths, const Vertex& vertex) {
    const TextureId opacity = vertex.object->opacity;
    const auto textures = TextureReader::at(scene.palette, wavelengths, vertex.point);
    return opacity ? std::clamp(textures.number(opacity), 0.0F, 1.0F) : 1;
}

inline Spectrum surface_transmittance(const Scene& scene, const Wavelengths& wavelengths,
                                      Vertex& vertex) {
    const float opacity = opacity_at(scene, wavelengths, vertex);
    const Reflective* material = scene.surface_of(*vertex.object);
    if (opacity == 0 || material == nullptr) return 1 - opacity;
    vertex.face(vertex.wo);
    const Shading shading = vertex.shading(scene.palette, wavelengths, Transport::radiance);
    return undeflected_share(scene, *material, shading) * opacity + (1 - opacity);
}

/// The share of a ray of this kind that goes straight on.
inline Spectrum passed_share(const Scene& scene, const Wavelengths& wavelengths, Vertex& vertex,
                             RayKinds kind) {
    const Visibility& visibility = vertex.object->visibility;
    if (visibility.hides_from(kind)) return 1.0F;
    if (kind == rays::camera && visibility.matte != Matte::none)
        return 1 - opacity_at(scene, wavelengths, vertex);
    return surface_transmittance(scene, wavelengths, vertex);
}

inline bool blocks_outright(const Object& object, RayKinds kind) {
    return !object.is_see_through && !object.visibility.hides_from(kind);
}

enum class ShadowState : std::uint8_t { blocked, arrived, travelling };

/// Dims a shadow ray by the medium up to its next hit and by that surface, and moves it past.
template <class PathKind>
ShadowState advance_shadow(const Scene& scene, const PathKind& path, ShadowRay& shadow,
                           const Hit& hit, RandomStream& random) {
    constexpr RayKinds kind = PathKind::connecting_kind;
    if (hit.object && blocks_outright(scene.objects[hit.object], kind)) return ShadowState::blocked;
    const Wavelengths& wavelengths = path.ray.wavelengths;
    Segment& segment = shadow.segment;
    if (const Id<Medium> medium = shadow.enclosure.medium(scene.solids)) {
        Segment crossed = segment;
        crossed.length = std::min(hit.distance, segment.length);
        shadow.light.value *= MediumCrossing(scene.media[medium], {scene.palette, wavelengths},
                                             scene.grid_values, crossed)
                                  .transmittance(random);
    }
    if (!hit.object) return ShadowState::arrived;

    Vertex vertex{.point = scene.point_at(hit, segment.time),
                  .wo = -segment.direction,
                  .object = &scene.objects[hit.object]};
    shadow.light.value *= passed_share(scene, wavelengths, vertex, kind);
    if (dot(shadow.light.value, shadow.light.value) == 0) return ShadowState::blocked;
    shadow.enclosure = vertex.enclosure_towards(shadow.enclosure, segment.direction);
    return segment.restart_at(vertex.point.lifted(segment.direction)) ? ShadowState::travelling
                                                                      : ShadowState::arrived;
}

/// The same for a path's own shadow ray, which has been through this many layers already.
template <class PathKind>
ShadowState cross_layer(const Scene& scene, const PathKind& path, ShadowRay& shadow, const Hit& hit,
                        std::uint32_t layer) {
    constexpr std::uint32_t most_layers = 4096;
    RandomStream random({hash(path.key.seed, layer), path.key.reversed_index}, path.steps);
    const ShadowState state = advance_shadow(scene, path, shadow, hit, random);
    return state == ShadowState::travelling && layer >= most_layers ? ShadowState::blocked : state;
}

}  // namespace balmer
