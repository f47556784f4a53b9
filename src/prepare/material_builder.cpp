#include "material_builder.hpp"

#include <utility>

namespace balmer {
namespace {

using boost::variant2::get_if;

constexpr double nominal_nm = 550;

std::optional<double> constant_in(const model::Input& input) {
    const auto* spectrum = get_if<model::Spectrum>(&input);
    return spectrum != nullptr ? std::optional(model::value_at(*spectrum, nominal_nm))
                               : std::nullopt;
}

}  // namespace

const MaterialBuilder::Lowered& MaterialBuilder::get(model::MaterialId id) {
    std::optional<Lowered>& known = lowered_[id.index];
    if (known) return *known;
    const model::Material& source = model_.materials[id.index];
    const Lowered outer = std::exchange(current_, {});
    match(source.kind, [&](const auto& kind) { current_.material = lower(kind); });
    if (const auto* reflective = std::get_if<Reflective>(&current_.material))
        current_.sharpness = sharpness_of(*reflective);
    if (model_.render.nests_solids && !current_.solid) current_.solid = solid_of(source, current_);
    return known.emplace(std::exchange(current_, outer));
}

/// Its rank is left until the sizes of all solids are known.
Id<Solid> MaterialBuilder::solid_of(const model::Material& source, const Lowered& lowered) {
    const auto* glass = std::get_if<Glass>(std::get_if<Reflective>(&lowered.material));
    if (glass == nullptr && !source.interior) return {};
    return append(arrays_.solids, {glass != nullptr ? std::optional(glass->ior) : std::nullopt,
                                   {source.interior.index}});
}

Reflective MaterialBuilder::lower(const model::Diffuse& diffuse) {
    return Diffuse{texture_of(diffuse.reflectance, TexelMeaning::reflectance)};
}

Reflective MaterialBuilder::lower(const model::Mirror& mirror) {
    return Mirror{texture_of(mirror.reflectance, TexelMeaning::reflectance)};
}

Reflective MaterialBuilder::lower(const model::Conductor& conductor) {
    Conductor result{.roughness = roughness_of(conductor.roughness)};
    match(
        conductor.optics,
        [&](const model::ComplexIndex& index) {
            result.eta = texture_of(index.eta, TexelMeaning::unbounded_colour);
            result.k = texture_of(index.k, TexelMeaning::unbounded_colour);
        },
        [&](const model::NormalReflectance& colour) {
            result.eta = texture_of(colour.reflectance, TexelMeaning::reflectance);
        });
    return result;
}

Reflective MaterialBuilder::lower(const model::Glass& glass) {
    return Glass{index_of(glass.ior), roughness_of(glass.roughness)};
}

Reflective MaterialBuilder::lower(const model::CoatedDiffuse& coated) {
    const model::Coat& coat = coated.coat;
    return CoatedDiffuse{
        texture_of(coated.reflectance, TexelMeaning::reflectance), roughness_of(coat.roughness),
        static_cast<float>(model::value_at(coat.ior, nominal_nm)),
        static_cast<float>(coat.optical_depth), coat.base_bounce_limit.value_or(0)};
}

Reflective MaterialBuilder::lower(const model::Invisible& /*invisible*/) {
    current_.opacity = append(arrays_.textures, {FlatTexture{0}});
    current_.is_see_through = true;
    return Diffuse{current_.opacity};
}

Emissive MaterialBuilder::lower(const model::Emissive& emissive) {
    current_.emission = &emissive.emission;
    Emissive result{.two_sided = emissive.two_sided};
    if (emissive.pattern)
        result.pattern = texture_of(emissive.pattern, TexelMeaning::unbounded_colour);
    if (emissive.surface) {
        const Lowered& surface = get(emissive.surface);
        current_.needs_coordinates |= surface.needs_coordinates;
        current_.opacity = surface.opacity;
        current_.sharpness = surface.sharpness;
        current_.is_see_through = surface.is_see_through;
        current_.solid = surface.solid;
        result.surface = append(arrays_.surfaces, std::get<Reflective>(surface.material));
    }
    return result;
}

Roughness MaterialBuilder::roughness_of(const model::Roughness& roughness) {
    Roughness result{.exponent = static_cast<float>(roughness.exponent),
                     .conserves_energy = model_.render.conserves_energy};
    const std::optional<double> u = constant_in(roughness.u);
    const std::optional<double> v = constant_in(roughness.v);
    if (u && v) {
        result.alpha =
            cast<float>(Vec2d{std::pow(*u, roughness.exponent), std::pow(*v, roughness.exponent)});
        current_.needs_coordinates |= u != v;
    } else {
        result.u = texture_of(roughness.u, TexelMeaning::number);
        result.v = texture_of(roughness.v, TexelMeaning::number);
    }
    return result;
}

RefractiveIndex MaterialBuilder::index_of(const model::Spectrum& ior) {
    RefractiveIndex index{static_cast<float>(model::value_at(ior, nominal_nm))};
    const model::ValueRange range = model::value_range(ior);
    if (range.lowest == range.highest) return index;
    index.disperses = true;
    index.start = spectra_.add(ior, SpectrumStore::Reading::start);
    index.end = spectra_.add(ior, SpectrumStore::Reading::end);
    return index;
}

TextureId MaterialBuilder::texture_of(const model::Input& input, TexelMeaning meaning) {
    return match(
        input,
        [&](const model::Spectrum& spectrum) {
            return append(arrays_.textures, constant_of(spectrum));
        },
        [&](model::TextureId id) {
            current_.needs_coordinates = true;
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
    if (const auto* rgb = get_if<model::RgbSpectrum>(&spectrum)) return {rgb->sigmoid};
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
            return {ProductTexture{child(product.first),
                                   texture_of(product.second, TexelMeaning::number)}};
        },
        [&](const model::BlendTexture& blend) -> Texture {
            return {BlendTexture{child(blend.first), child(blend.second),
                                 texture_of(blend.amount, TexelMeaning::number)}};
        });
}

}  // namespace balmer
