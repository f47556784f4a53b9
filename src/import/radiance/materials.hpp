#pragma once

#include <map>
#include <tuple>

#include "modifiers.hpp"

namespace balmer::import::radiance {

bool is_emitter(const Primitive& material);

/// An emitter's, in Radiance's watts.
Vec3d radiance_of(const Finish& finish);

/// Turns finishes into the model's materials, each once.
class Materials {
public:
    Materials(const Modifiers& modifiers, model::Scene& scene)
        : modifiers_(modifiers), scene_(scene) {}

    /// A mirror or an illum may name another material, which stands for it wherever Radiance is not
    /// taking a short cut to the lights. Any other finish stays as it is.
    Finish alternate_of(Finish finish);

    model::MaterialId material_of(const Finish& finish, int depth = 0);

private:
    model::Material lower(const Finish& finish, int depth);
    model::Material lower_mix(const Finish& finish, int depth);

    const Modifiers& modifiers_;
    model::Scene& scene_;
    /// By primitive, name, tint and scale.
    std::map<std::tuple<const Primitive*, std::string_view, std::array<double, 4>>,
             model::MaterialId>
        known_;
    bool has_warned_of_illum_ = false;
};

}  // namespace balmer::import::radiance
