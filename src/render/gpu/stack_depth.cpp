#include "stack_depth.hpp"

#include <vector>

namespace balmer::gpu {
namespace {

/// The depth of each of some things that refer to one another, worked out once.
template <class PartsOf>
std::size_t deepest_among(std::size_t count, PartsOf parts_of) {
    std::vector<std::size_t> depths(count);
    const auto depth_of = [&](this const auto& self, std::uint32_t index) -> std::size_t {
        if (depths[index] > 0) return depths[index];
        std::size_t below = 0;
        for (const std::uint32_t part : parts_of(index)) below = std::max(below, self(part));
        return depths[index] = below + 1;
    };
    std::size_t deepest = 0;
    for (std::uint32_t i = 0; i < count; ++i) deepest = std::max(deepest, depth_of(i));
    return deepest;
}

using Parts = std::vector<std::uint32_t>;

Parts parts_of(const Texture& texture) {
    return match(
        texture.kind, [](const StepTexture& step) { return Parts{step.value.index}; },
        [](const CheckerTexture& checker) { return Parts{checker.even.index, checker.odd.index}; },
        [](const ProductTexture& product) {
            return Parts{product.first.index, product.second.index};
        },
        [](const BlendTexture& blend) {
            return Parts{blend.first.index, blend.second.index, blend.amount.index};
        },
        [](const FlatTexture&) { return Parts{}; }, [](const Sigmoid&) { return Parts{}; },
        [](const BinnedSpectrum&) { return Parts{}; }, [](const ImageTexture&) { return Parts{}; },
        [](const NoiseTexture&) { return Parts{}; }, [](const Ramp&) { return Parts{}; },
        [](const VertexTexture&) { return Parts{}; });
}

}  // namespace

std::size_t stack_bytes_for(const Scene& scene) {
    // From the frames that `ptxas -v` reports, with room for other versions and architectures.
    constexpr std::size_t kernel = 16 << 10, per_texture = 1 << 10, per_mix = 1 << 10;
    const Table<Texture>& textures = scene.palette.textures;
    const std::size_t texture_depth =
        deepest_among(textures.size(), [&](std::uint32_t i) { return parts_of(textures[{i}]); });
    const std::size_t mix_depth = deepest_among(scene.surfaces.size(), [&](std::uint32_t i) {
        const auto* mix = std::get_if<Mix>(&scene.surfaces[{i}]);
        return mix != nullptr ? Parts{mix->first, mix->second} : Parts{};
    });
    return kernel + per_texture * texture_depth + per_mix * mix_depth;
}

}  // namespace balmer::gpu
