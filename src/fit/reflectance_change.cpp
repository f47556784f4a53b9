#include "reflectance_change.hpp"

#include "balmer/light/emitter_point.hpp"

namespace balmer::fit {
namespace {

template <class Kind, class Test>
bool has_material(const Scene& scene, Test test) {
    const auto passes = [&](const Reflective* material) {
        const Kind* kind = std::get_if<Kind>(material);
        return kind != nullptr && test(*kind);
    };
    return std::ranges::any_of(scene.surfaces, [&](const auto& part) { return passes(&part); }) ||
           std::ranges::any_of(scene.objects, [&](const Object& object) {
               return passes(scene.surface_of(object));
           });
}

}  // namespace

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
    return parameter.role == Role::reflectance &&
           !has_material<Fluorescent>(scene, [](const Fluorescent&) { return true; }) &&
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

bool needs_light_paths(const Scene& scene) {
    if (!scene.aiming.has_caustics()) return false;
    // Camera paths do hit the sun and other small discs, but too rarely to be of use.
    const auto is_small = [](const FarLight& light) {
        return std::holds_alternative<DistantLight>(light);
    };
    const auto has_no_size = [&](const LocalLight& light) {
        return sample_emitter(light, scene.geometry, 0, {0.5F, 0.5F}).area == 0;
    };
    return std::ranges::any_of(scene.lights.far, is_small) ||
           std::ranges::any_of(scene.lights.local, has_no_size);
}

}  // namespace balmer::fit
