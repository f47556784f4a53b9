// The half of `MaterialBuilder` that lowers textures.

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
            current_.is_mapped = true;
            TextureId& known = textures_[{id.index, meaning}];
            if (!known)
                known = append(arrays_.textures, varying_of(model_.textures[id.index], meaning));
            return known;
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
    return match(
        texture.kind,
        [&](const model::ImageTexture& image) -> Texture {
            const model::Encoding usual{meaning == TexelMeaning::number ? std::optional(1.0)
                                                                        : std::nullopt};
            const Bitmap settings{
                .wrap_x = image.wrap, .wrap_y = image.wrap, .interpolate = image.interpolate};
            return {ImageTexture{bitmaps_.add(image.file, usual, settings), image.mapping,
                                 static_cast<float>(image.scale), image.invert, meaning}};
        },
        [&](const model::CheckerTexture& checker) -> Texture {
            return {CheckerTexture{child(checker.even), child(checker.odd), checker.mapping}};
        },
        [&](const model::ProductTexture& product) -> Texture {
            return {ProductTexture{child(product.first), child(product.second)}};
        },
        [&](const model::BlendTexture& blend) -> Texture {
            return {BlendTexture{child(blend.first), child(blend.second),
                                 texture_of(blend.amount, TexelMeaning::number)}};
        },
        [](const NoisePattern& pattern) -> Texture { return {NoiseTexture{pattern}}; },
        [](const Ramp& ramp) -> Texture { return {ramp}; });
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
        [&](const CheckerTexture& checker) {
            return among({checker.even, checker.odd});
        },
        [&](const ProductTexture& product) {
            return among({product.first, product.second});
        },
        [&](const BlendTexture& blend) {
            return among({blend.first, blend.second, blend.amount});
        },
        [](FlatTexture) { return TextureId{}; }, [](const Sigmoid&) { return TextureId{}; },
        [](BinnedSpectrum) { return TextureId{}; }, [](const NoiseTexture&) { return TextureId{}; },
        [](const Ramp&) { return TextureId{}; });
}

}  // namespace balmer
