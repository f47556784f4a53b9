#pragma once

#include <functional>

#include "balmer/prepare/prepared_scene.hpp"

#include "stepping.hpp"

namespace balmer::fit {

/// A scene's colours as another scene has them, which differs in nothing else.
class Repainting {
public:
    Repainting(const Scene& scene, const Palette& other);
    Repainting(Repainting&&) = default;
    Repainting(const Repainting&) = delete;

    const Scene& scene() const { return scene_; }

private:
    std::vector<Spectrum> rows_;
    std::vector<Texture> textures_;
    Scene scene_;
};

/// A scene's colours on either side of one parameter's value. They are close enough to give the
/// derivative of a spectrum, or of a BSDF at one vertex, to a float's precision.
struct ReflectanceChange {
    Repainting below, above;
    float width = 0;
};

/// False if the scene has dyes, whose light changes its wavelengths, or sharp lobes that are both
/// coloured and chosen by their colour.
bool can_replay(const Scene& scene, const Parameter& parameter);

/// One for each of `indices`. `scene` is what `prepare` gives for `values`.
std::vector<ReflectanceChange> reflectance_changes(
    const Problem& problem, const Values& values, std::span<const std::size_t> indices,
    const Scene& scene, const std::function<PreparedScene(const Values&)>& prepare);

}  // namespace balmer::fit
