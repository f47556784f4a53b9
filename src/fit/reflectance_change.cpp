#include "reflectance_change.hpp"

#include "balmer/prepare/scene_traits.hpp"

namespace balmer::fit {

Repainting::Repainting(const Scene& scene, const Palette& other)
    : rows_(std::from_range, scene.palette.rows),
      textures_(std::from_range, other.textures),
      scene_(scene) {
    // Equal spectra share their rows, so the two scenes may number them differently.
    for (Texture& texture : textures_) {
        if (auto* binned = std::get_if<BinnedSpectrum>(&texture.kind))
            binned->first_row += rows_.size();
    }
    rows_.append_range(other.rows);
    scene_.palette.rows = rows_;
    scene_.palette.textures = textures_;
}

bool can_replay(const Scene& scene, const Parameter& parameter) {
    const auto is_sharp = [](const Principled& own) {
        return sharpness_of(own) != Sharpness::none;
    };
    return parameter.role == Role::reflectance && !fluoresces(scene) &&
           !(std::ranges::contains(parameter.path, "base_color") &&
             has_material<Principled>(scene, is_sharp));
}

std::vector<ReflectanceChange> reflectance_changes(
    const Problem& problem, const Values& values, std::span<const std::size_t> indices,
    const Scene& scene, const std::function<PreparedScene(const Values&)>& prepare) {
    std::vector<ReflectanceChange> changes;
    for (const std::size_t index : indices) {
        const Bracket bracket(problem, values, index,
                              2e-3 * std::max(std::abs(values[index]), 0.05));
        const auto repainted = [&](const Values& at) {
            return Repainting(scene, prepare(at).scene().palette);
        };
        changes.push_back({repainted(bracket.below), repainted(bracket.above),
                           static_cast<float>(bracket.width)});
    }
    return changes;
}

}  // namespace balmer::fit
