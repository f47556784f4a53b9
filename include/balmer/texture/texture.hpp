#pragma once

#include <variant>

#include "balmer/math/id.hpp"
#include "balmer/math/match.hpp"
#include "balmer/spectrum/rgb.hpp"
#include "balmer/spectrum/wavelengths.hpp"
#include "balmer/texture/bitmap.hpp"
#include "balmer/texture/noise.hpp"

namespace balmer {

struct PlainCoat;
struct Texture;
using TextureId = Id<Texture>;

struct FlatTexture {
    float value = 0;
};

/// What a bitmap's texels stand for.
enum class TexelMeaning : std::uint8_t { reflectance, unbounded_colour, number };

struct ImageTexture {
    Id<Bitmap> bitmap;
    UvMapping mapping;
    float scale = 1;
    bool invert = false;
    TexelMeaning meaning = TexelMeaning::reflectance;
};

struct CheckerTexture {
    TextureId even, odd;
    UvMapping mapping;
};

struct ProductTexture {
    TextureId first, second;
};

struct BlendTexture {
    TextureId first, second, amount;
};

/// A spectrum that may vary over a surface. A plain number is a flat spectrum.
struct Texture {
    std::variant<FlatTexture, Sigmoid, BinnedSpectrum, ImageTexture, CheckerTexture, ProductTexture,
                 BlendTexture, NoiseTexture, Ramp>
        kind;
};
static_assert(is_core_variant<decltype(Texture::kind)>);

/// Detail that only tilts a surface's shading normal.
struct Relief {
    ReliefKind kind = ReliefKind::height;
    TextureId texture;
    /// The image, if any, that gives the normals or sets the scale of the heights' detail.
    TextureId image;
    /// Multiplies the slopes.
    float strength = 1;
};

/// What textures, materials and lights read their colours from.
struct Palette {
    std::span<const Spectrum> rows;
    Table<Texture> textures;
    Table<Bitmap> bitmaps;
    TexelArrays texels;
    Table<Relief> reliefs;
    /// A pointer, as the type belongs to the materials.
    const PlainCoat* coats = nullptr;
};

/// Reads textures at one point of a surface, for one path.
struct TextureReader {
    const Palette& palette;
    const Wavelengths& wavelengths;
    Vec2f uv;

    /// Constants are read in line; only true textures pay for a call.
    [[gnu::always_inline]] Spectrum operator()(TextureId id) const {
        return match(
            palette.textures[id].kind, [](FlatTexture flat) { return Spectrum(flat.value); },
            [&](const Sigmoid& sigmoid) { return sigmoid(wavelengths.nm); },
            [&](BinnedSpectrum binned) { return binned.at(palette.rows, wavelengths); },
            [&](const ImageTexture& image) { return read(image); },
            [&](const CheckerTexture& checker) { return read(checker); },
            [&](const ProductTexture& product) { return read(product); },
            [&](const BlendTexture& blend) { return read(blend); },
            [&](const NoiseTexture& noise) { return Spectrum(noise.at(uv)); },
            [&](const Ramp& ramp) { return read(ramp); });
    }

    Spectrum reflectance(TextureId id) const { return clamp_to_unit((*this)(id)); }
    float number(TextureId id) const { return (*this)(id)[0]; }

    Vec3f texel_of(const ImageTexture& image) const {
        const Vec2f mapped = image.mapping(uv);
        return look_up(palette.texels, palette.bitmaps[image.bitmap], {mapped.x, 1 - mapped.y});
    }

private:
    [[gnu::noinline]] Spectrum read(const Ramp& ramp) const { return ramp.at(uv); }

    [[gnu::noinline]] Spectrum read(const ImageTexture& image) const {
        Vec3f rgb = texel_of(image) * image.scale;
        if (image.invert) rgb = max(Vec3f{1, 1, 1} - rgb, Vec3f{});
        if (image.meaning == TexelMeaning::number) return (rgb.x + rgb.y + rgb.z) / 3;
        const Sigmoid sigmoid = image.meaning == TexelMeaning::reflectance
                                    ? sigmoid_for_reflectance(rgb)
                                    : sigmoid_for_unbounded(rgb);
        return sigmoid(wavelengths.nm);
    }

    [[gnu::noinline]] Spectrum read(const CheckerTexture& checker) const {
        const Vec2f mapped = checker.mapping(uv);
        const float half_sum = (std::floor(mapped.x) + std::floor(mapped.y)) / 2;
        return (*this)(half_sum == std::floor(half_sum) ? checker.even : checker.odd);
    }

    [[gnu::noinline]] Spectrum read(const ProductTexture& product) const {
        return (*this)(product.first) * (*this)(product.second);
    }

    [[gnu::noinline]] Spectrum read(const BlendTexture& blend) const {
        return mix((*this)(blend.first), (*this)(blend.second), (*this)(blend.amount));
    }
};

}  // namespace balmer
