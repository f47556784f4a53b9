#pragma once

#include <variant>

#include "balmer/geometry/mesh.hpp"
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
    Vec3f scale{1, 1, 1};
    bool invert = false;
    TexelMeaning meaning = TexelMeaning::reflectance;
    bool uses_second_uvs = false;
};

/// A mesh's own colours or their alpha.
struct VertexTexture {
    Vec3f scale{1, 1, 1};
    bool is_alpha = false;
    TexelMeaning meaning = TexelMeaning::reflectance;
};

/// 1 where `value` reaches the threshold, and 0 elsewhere.
struct StepTexture {
    TextureId value;
    float threshold = 0.5F;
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
                 BlendTexture, NoiseTexture, Ramp, VertexTexture, StepTexture>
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
    ExtraArrays extras;
};

/// Reads textures at one point of a surface, for one path.
struct TextureReader {
    const Palette& palette;
    const Wavelengths& wavelengths;
    Vec2f uv;
    const MeshSpot* spot = nullptr;

    /// The point must outlive the reader.
    static TextureReader at(const Palette& palette, const Wavelengths& wavelengths,
                            const SurfacePoint& point) {
        return {palette, wavelengths, point.uv, &point.spot};
    }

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
            [&](const Ramp& ramp) { return read(ramp); },
            [&](const VertexTexture& painted) { return read(painted); },
            [&](const StepTexture& step) { return read(step); });
    }

    Spectrum reflectance(TextureId id) const { return clamp_to_unit((*this)(id)); }
    float number(TextureId id) const { return (*this)(id)[0]; }

    Vec3f texel_of(const ImageTexture& image) const {
        const Vec2f mapped =
            image.mapping(image.uses_second_uvs ? palette.extras.at(spot).second_uv : uv);
        return look_up(palette.texels, palette.bitmaps[image.bitmap], {mapped.x, 1 - mapped.y});
    }

private:
    [[gnu::noinline]] Spectrum read(const Ramp& ramp) const { return ramp.at(uv); }

    [[gnu::noinline]] Spectrum read(const ImageTexture& image) const {
        Vec3f rgb = texel_of(image) * image.scale;
        if (image.invert) rgb = max(Vec3f{1, 1, 1} - rgb, Vec3f{});
        return spectrum_of(rgb, image.meaning);
    }

    [[gnu::noinline]] Spectrum read(const VertexTexture& painted) const {
        const VertexExtras extras = palette.extras.at(spot);
        if (painted.is_alpha) return extras.alpha * painted.scale.x;
        return spectrum_of(extras.colour * painted.scale, painted.meaning);
    }

    [[gnu::noinline]] Spectrum read(const StepTexture& step) const {
        return number(step.value) >= step.threshold ? 1.0F : 0.0F;
    }

    Spectrum spectrum_of(Vec3f rgb, TexelMeaning meaning) const {
        if (meaning == TexelMeaning::number) return (rgb.x + rgb.y + rgb.z) / 3;
        const Sigmoid sigmoid = meaning == TexelMeaning::reflectance ? sigmoid_for_reflectance(rgb)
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
