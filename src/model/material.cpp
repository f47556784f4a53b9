#include "balmer/model/material.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace balmer::model {

Mix mix_of(std::span<const Material> materials, MaterialId first, MaterialId second, Input amount,
           const SourceLocation& where) {
    Mix mix{first, second, std::move(amount)};
    for (const MaterialId id : {first, second}) {
        const auto& kind = materials[id.index].kind;
        if (holds_alternative<Emissive>(kind) || holds_alternative<Invisible>(kind)) {
            throw InputError(where, "a mix cannot hold an emitter, or the bare edge of a medium");
        }
        if (const auto* part = get_if<Mix>(&kind)) mix.depth = std::max(mix.depth, part->depth + 1);
    }
    check_mix_depth(mix.depth, where);
    return mix;
}

void check_mix_depth(int depth, const SourceLocation& where) {
    if (depth <= Mix::deepest) return;
    throw InputError(where,
                     fmt::format("this mix contains itself, or lies over {} deep", Mix::deepest));
}

}  // namespace balmer::model
