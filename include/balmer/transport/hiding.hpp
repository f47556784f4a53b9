#pragma once

#include "balmer/transport/light_path.hpp"

namespace balmer {

// How light paths honour objects that are hidden from some kinds of ray. A light path learns a
// stretch's kind only at its far end, so it carries the kinds that the stretch may still be, and
// ends if it turns out to be none of them.

/// Those of the path's kinds that go through the object as if it were not there.
inline RayKinds kinds_passing(const LightPath& path, const Visibility& visibility) {
    if ((path.kinds & rays::shadow) == 0) return path.kinds & visibility.hidden_from;
    return visibility.hides_from(rays::shadow) ? path.kinds : 0;
}

/// An object that lets light past is lit by it too, so the path takes one of those ways at random.
[[gnu::noinline]] inline bool slips_past(LightPath& path, const Visibility& visibility, float& u) {
    const RayKinds passing = kinds_passing(path, visibility);
    if (passing == 0) return false;
    if (visibility.hidden_from == rays::all) return true;
    // Closed shapes are passed twice.
    constexpr float chance = 0.75F;
    const bool passes = choose(chance, u);
    path.throughput *= 1 / (passes ? chance : 1 - chance);
    if (passes) path.kinds = passing;
    return passes;
}

/// For a path that has met a surface and goes through a hole or a sheet. The kinds that could have
/// slipped past are counted there. Returns whether any are left.
inline bool keep_kinds_that_met(LightPath& path, const Visibility& visibility) {
    path.kinds &= ~kinds_passing(path, visibility);
    return path.kinds != 0;
}

/// Returns whether the path may follow the sample, and sets the kinds of its next stretch.
[[gnu::noinline]] inline bool may_follow(const Scene& scene, LightPath& path, const Vertex& vertex,
                                         const BsdfSample& sample) {
    const Visibility visibility = vertex.is_in_medium() ? Visibility{} : vertex.object->visibility;
    if (sample.is_undeflected) return keep_kinds_that_met(path, visibility);
    Lobe lobe = sample.lobe;
    if (!sample.is_sharp()) {
        Vertex reversed = vertex;
        reversed.face(sample.wi);
        lobe = with_scatterer(
            scene, reversed, path.ray.wavelengths, Transport::radiance,
            [&](const auto& scatterer) { return scatterer.evaluate(vertex.wo).lobe; });
    }
    if ((path.kinds & kind_of(lobe)) == 0) return false;
    path.kinds = rays::scattered & ~visibility.hidden_from;
    return path.kinds != 0;
}

}  // namespace balmer
