#pragma once

#include <variant>

#include "balmer/material/coated_conductor.hpp"
#include "balmer/material/coated_diffuse.hpp"
#include "balmer/material/conductor.hpp"
#include "balmer/material/diffuse.hpp"
#include "balmer/material/fluorescent.hpp"
#include "balmer/material/glass.hpp"
#include "balmer/material/glossy_diffuse.hpp"
#include "balmer/material/mirror.hpp"
#include "balmer/material/mix.hpp"
#include "balmer/material/principled.hpp"
#include "balmer/material/sheet.hpp"

namespace balmer {

/// A material that scatters light. Each has a `make_bsdf`, and a row in the statistical tests.
using Reflective = std::variant<Diffuse, Mirror, Conductor, Glass, CoatedDiffuse, CoatedConductor,
                                Sheet, GlossyDiffuse, Principled, Fluorescent, Mix>;
static_assert(is_core_variant<Reflective>);

inline Sharpness sharpness_of(const Reflective& reflective) {
    return match(reflective, [](const auto& material) { return sharpness_of(material); });
}

inline bool transmits(const Reflective& reflective) {
    return match(reflective, [](const auto& material) -> bool {
        if constexpr (requires { material.transmits(); }) {
            return material.transmits();
        } else {
            return decltype(make_bsdf(material, std::declval<Shading>()))::transmits;
        }
    });
}

/// Reads the material's textures once, and calls `use` with its BSDF.
template <class Use>
decltype(auto) with_bsdf(const Reflective& reflective, const Shading& shading, Use&& use) {
    return match(reflective, [&](const auto& material) {
        const Bsdf auto bsdf = make_bsdf(material, shading);
        return use(bsdf);
    });
}

}  // namespace balmer
