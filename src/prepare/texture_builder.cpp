// The half of `MaterialBuilder` that lowers textures.

#include <utility>

#include "material_builder.hpp"

namespace balmer {

using boost::variant2::get_if;

TextureId MaterialBuilder::texture_of(const model::Input& input, TexelMeaning meaning) {
    return match(
        input,
        [&](const model::Spectrum& spectrum) {
            return append(arrays_.textures, constant_of(spectrum));
        },
        [&](model::TextureId id) {
            LoweredTexture& known = textures_[{id.index, meaning}];
            if (!known.id) {
                const Lowered outer = std::exchange(current_, {});
                const Texture texture = varying_of(model_.textures[id.index], meaning);
                known = {append(arrays_.textures, texture), current_.is_mapped,
                         current_.reads_vertices};
                current_ = outer;
            }
            current_.is_mapped |= known.is_mapped;
            current_.reads_vertices |= known.reads_vertices;
            return known.id;
        });
}

Texture MaterialBuilder::constant_of(const model::Spectrum& spectrum) {
    if (const auto* constant = get_if<model::ConstantSpectrum>(&spectrum)) {
        return {FlatTexture{static_cast<float>(constant->value)}};
    }
    // A row is quicker to read than a sigmoid, but thousands of colours would not stay in cache.
    constexpr std::size_t most_tabulated = 256;
    const auto* rgb = get_if<model::RgbSpectrum>(&spectrum);
    if (rgb != nullptr && spectra_.size() >= most_tabulated) return {rgb->sigmoid};
    return {spectra_.add(spectrum, SpectrumStore::Reading::mean)};
}

Texture MaterialBuilder::varying_of(const model::Texture& texture, TexelMeaning meaning) {
    const auto child = [&](const model::Input& input) { return texture_of(input, meaning); };
    const auto mapped = [&](Texture result) {
        current_.is_mapped = true;
        return result;
    };
    return match(
        texture.kind,
        [&](const model::ImageTexture& image) -> Texture {
            const model::Encoding usual{meaning == TexelMeaning::number ? std::optional(1.0)
                                                                        : std::nullopt};
            const Bitmap settings{.wrap_x = image.wrap,
                                  .wrap_y = image.wrap_v.value_or(image.wrap),
                                  .interpolate = image.interpolate};
            current_.reads_vertices |= image.uses_second_uvs;
            return mapped({ImageTexture{bitmaps_.add(image.file, usual, settings), image.mapping,
                                        cast<float>(image.tint * image.scale), image.invert,
                                        meaning, image.uses_second_uvs}});
        },
        [&](const model::CheckerTexture& checker) -> Texture {
            return mapped(
                {CheckerTexture{child(checker.even), child(checker.odd), checker.mapping}});
        },
        [&](const model::ProductTexture& product) -> Texture {
            return {ProductTexture{child(product.first), child(product.second)}};
        },
        [&](const model::BlendTexture& blend) -> Texture {
            return {BlendTexture{child(blend.first), child(blend.second),
                                 texture_of(blend.amount, TexelMeaning::number)}};
        },
        [&](const NoisePattern& pattern) { return mapped({NoiseTexture{pattern}}); },
        [&](const Ramp& ramp) { return mapped({ramp}); },
        [&](const model::VertexTexture& painted) -> Texture {
            current_.reads_vertices = true;
            return {VertexTexture{cast<float>(painted.tint), painted.is_alpha, meaning}};
        },
        [&](const model::StepTexture& step) -> Texture {
            return {StepTexture{texture_of(step.value, TexelMeaning::number),
                                static_cast<float>(step.threshold)}};
        });
}

TextureId MaterialBuilder::flat(float value) {
    return append(arrays_.textures, {FlatTexture{value}});
}

TextureId MaterialBuilder::product_of(TextureId first, TextureId second) {
    return first ? append(arrays_.textures, {ProductTexture{first, second}}) : second;
}

Id<Relief> MaterialBuilder::relief_of(const model::Relief& relief) {
    const TextureId texture = texture_of(relief.texture, TexelMeaning::number);
    return append(arrays_.reliefs,
                  {relief.kind, texture, image_in(texture), static_cast<float>(relief.strength)});
}

/// The first that it reads, if any.
TextureId MaterialBuilder::image_in(TextureId id) const {
    const auto among = [&](std::initializer_list<TextureId> children) {
        for (const TextureId child : children) {
            if (const TextureId image = image_in(child)) return image;
        }
        return TextureId{};
    };
    return match(
        arrays_.textures[id.index].kind, [&](const ImageTexture&) { return id; },
        [&](const CheckerTexture& checker) { return among({checker.even, checker.odd}); },
        [&](const ProductTexture& product) { return among({product.first, product.second}); },
        [&](const BlendTexture& blend) { return among({blend.first, blend.second, blend.amount}); },
        [&](const StepTexture& step) { return image_in(step.value); },
        [](const VertexTexture&) { return TextureId{}; }, [](FlatTexture) { return TextureId{}; },
        [](const Sigmoid&) { return TextureId{}; }, [](BinnedSpectrum) { return TextureId{}; },
        [](const NoiseTexture&) { return TextureId{}; }, [](const Ramp&) { return TextureId{}; });
}

}  // namespace balmer
