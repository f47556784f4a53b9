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

bool is_everywhere(const model::Input& input, double value) {
    const auto* spectrum = get_if<model::Spectrum>(&input);
    const auto* constant =
        spectrum != nullptr ? get_if<model::ConstantSpectrum>(spectrum) : nullptr;
    return constant != nullptr && constant->value == value;
}

/// Whether it is sure to be, everywhere.
bool is_rough(const model::Input& roughness) {
    const auto alpha = static_cast<float>(square(constant_in(roughness).value_or(0)));
    return !Ggx{{alpha, alpha}}.is_smooth();
}

Sharpness lobes_of(const model::Principled& principled) {
    const bool may_vanish =
        !is_everywhere(principled.transmission, 0) && !principled.is_thin &&
        GlassBsdf::is_index_matched(static_cast<float>(constant_in(principled.ior).value_or(1)));
    const bool has_sharp_coat =
        !is_everywhere(principled.clear_coat, 0) && !is_rough(principled.clear_coat_roughness);
    return is_rough(principled.roughness) && !has_sharp_coat && !may_vanish ? Sharpness::none
                                                                            : Sharpness::part;
}

}  // namespace

MaterialBuilder::MaterialBuilder(const model::Scene& model, SceneArrays& arrays,
                                 SpectrumStore& spectra, BitmapStore& bitmaps)
    : model_(model),
      arrays_(arrays),
      spectra_(spectra),
      bitmaps_(bitmaps),
      lowered_(model.materials.size()) {
    for (const model::Material& material : model.materials) {
        if (const auto* dye = get_if<model::Fluorescent>(&material.kind)) {
            glows_[dye] = spectra.add_dye(*dye, material.where);
        }
    }
}

const MaterialBuilder::Lowered& MaterialBuilder::get(model::MaterialId id) {
    std::optional<Lowered>& known = lowered_[id.index];
    if (known) return *known;
    const model::Material& source = model_.materials[id.index];
    const Lowered outer = std::exchange(current_, {});
    match(source.kind, [&](const auto& kind) { current_.material = lower(kind); });
    if (const auto* reflective = std::get_if<Reflective>(&current_.material))
        current_.sharpness = sharpness_of(*reflective);
    add_details(source);
    if (model_.render.nests_solids && !current_.solid) current_.solid = solid_of(source, current_);
    return known.emplace(std::exchange(current_, outer));
}

void MaterialBuilder::add_details(const model::Material& source) {
    if (source.relief) current_.relief = relief_of(*source.relief);
    if (source.opacity && !is_everywhere(*source.opacity, 1)) {
        current_.opacity =
            product_of(current_.opacity, texture_of(*source.opacity, TexelMeaning::number));
        current_.is_see_through = true;
    }
    current_.needs_coordinates = current_.is_mapped || current_.reads_vertices;
    // An emitter's light is added before a path is tested against its holes.
    if (auto* emissive = std::get_if<Emissive>(&current_.material); emissive && current_.opacity) {
        emissive->pattern = product_of(emissive->pattern, current_.opacity);
    }
}

/// Takes on what a part of the current material needs.
const MaterialBuilder::Lowered& MaterialBuilder::adopt(model::MaterialId part) {
    const Lowered& lowered = get(part);
    current_.is_mapped |= lowered.is_mapped;
    current_.reads_vertices |= lowered.reads_vertices;
    current_.is_see_through |= lowered.is_see_through;
    if (!current_.solid) current_.solid = lowered.solid;
    return lowered;
}

/// Its rank is left until the sizes of all solids are known.
Id<Solid> MaterialBuilder::solid_of(const model::Material& source, const Lowered& lowered) {
    const auto* glass = std::get_if<Glass>(std::get_if<Reflective>(&lowered.material));
    std::optional<RefractiveIndex> ior;
    if (glass != nullptr) ior = glass->ior;
    const auto* principled = std::get_if<Principled>(std::get_if<Reflective>(&lowered.material));
    if (principled != nullptr && principled->transmits() && !principled->is_thin)
        ior = principled->solid_ior;
    if (!ior && !source.interior) return {};
    return append(arrays_.solids, {ior, {source.interior.index}});
}

Reflective MaterialBuilder::lower(const model::Diffuse& diffuse) {
    return Diffuse{texture_of(diffuse.reflectance, TexelMeaning::reflectance)};
}

Reflective MaterialBuilder::lower(const model::Mirror& mirror) {
    return Mirror{texture_of(mirror.reflectance, TexelMeaning::reflectance)};
}

Reflective MaterialBuilder::lower(const model::Conductor& conductor) {
    return Conductor{
        metal_of(conductor), roughness_of(conductor.roughness), film_of(conductor.film),
        conductor.tint ? texture_of(*conductor.tint, TexelMeaning::reflectance) : TextureId{}};
}

Reflective MaterialBuilder::lower(const model::Glass& glass) {
    return Glass{index_of(glass.ior), roughness_of(glass.roughness), film_of(glass.film)};
}

Reflective MaterialBuilder::lower(const model::CoatedDiffuse& coated) {
    const model::Coat& coat = coated.coat;
    CoatedDiffuse lowered{texture_of(coated.reflectance, TexelMeaning::reflectance),
                          roughness_of(coat.roughness),
                          static_cast<float>(model::value_at(coat.ior, nominal_nm)),
                          static_cast<float>(coat.optical_depth),
                          coat.base_bounce_limit.value_or(0),
                          film_of(coated.film)};
    lowered.keeps_colour = coated.keeps_colour;
    const Roughness& roughness = lowered.roughness;
    if (!roughness.u && roughness.alpha.x == roughness.alpha.y && !lowered.film.thickness_nm)
        lowered.plain =
            append(arrays_.coats, PlainCoat(lowered.coat(Ggx::of(roughness.alpha), {})));
    return lowered;
}

Reflective MaterialBuilder::lower(const model::CoatedConductor& coated) {
    const model::Coat& coat = coated.coat;
    return CoatedConductor{metal_of(coated.base), roughness_of(coated.base.roughness),
                           roughness_of(coat.roughness),
                           static_cast<float>(model::value_at(coat.ior, nominal_nm)),
                           static_cast<float>(coat.optical_depth)};
}

Reflective MaterialBuilder::lower(const model::Bubble& bubble) {
    current_.is_see_through = true;
    return Sheet{film_of(bubble.film)};
}

Reflective MaterialBuilder::lower(const model::Pane& pane) {
    current_.is_see_through = true;
    Sheet sheet{{.ior = texture_of(pane.ior, TexelMeaning::number)}};
    if (pane.transmittance)
        sheet.transmittance = texture_of(*pane.transmittance, TexelMeaning::reflectance);
    return sheet;
}

Reflective MaterialBuilder::lower(const model::Translucent& translucent) {
    return GlossyDiffuse{texture_of(translucent.reflectance, TexelMeaning::reflectance),
                         texture_of(translucent.transmittance, TexelMeaning::reflectance)};
}

Reflective MaterialBuilder::lower(const model::BlinnPhong& glossy) {
    return GlossyDiffuse{.reflectance = texture_of(glossy.diffuse, TexelMeaning::reflectance),
                         .specular = texture_of(glossy.specular, TexelMeaning::reflectance),
                         .exponent = static_cast<float>(glossy.exponent)};
}

Reflective MaterialBuilder::lower(const model::Principled& principled) {
    const auto number = [&](const model::Input& input) {
        return texture_of(input, TexelMeaning::number);
    };
    const auto unless_zero = [&](const model::Input& input, TexelMeaning meaning) {
        return is_everywhere(input, 0) ? TextureId{} : texture_of(input, meaning);
    };
    const std::optional<double> nominal = constant_in(principled.ior);
    Principled lowered{texture_of(principled.base_colour, TexelMeaning::reflectance),
                       number(principled.metallic),
                       number(principled.roughness),
                       nominal ? flat(static_cast<float>(*nominal)) : number(principled.ior),
                       number(principled.specular),
                       unless_zero(principled.transmission, TexelMeaning::number),
                       unless_zero(principled.sheen, TexelMeaning::reflectance),
                       unless_zero(principled.clear_coat, TexelMeaning::number),
                       number(principled.sheen_roughness),
                       number(principled.clear_coat_roughness),
                       lobes_of(principled),
                       principled.is_thin};
    if (!is_everywhere(principled.specular_colour, 1))
        lowered.specular_colour =
            texture_of(principled.specular_colour, TexelMeaning::unbounded_colour);
    lowered.iridescence = unless_zero(principled.iridescence, TexelMeaning::number);
    if (lowered.iridescence) lowered.film = film_of(principled.film);
    if (!lowered.transmits()) return lowered;
    if (principled.is_thin) {
        current_.is_see_through |= !is_rough(principled.roughness);
    } else if (const auto* ior = get_if<model::Spectrum>(&principled.ior)) {
        lowered.solid_ior = index_of(*ior);
    }
    return lowered;
}

Reflective MaterialBuilder::lower(const model::Fluorescent& dye) {
    const Fluorescent glow{texture_of(dye.excitation, TexelMeaning::reflectance), glows_.at(&dye)};
    if (is_everywhere(dye.reflectance, 0)) return glow;
    const BlendTexture left_over{texture_of(dye.reflectance, TexelMeaning::reflectance), flat(0),
                                 glow.excitation};
    const Diffuse base{append(arrays_.textures, {left_over})};
    Mix sum = mix_of(base, glow, flat(0.5F));
    sum.gain = 2;
    return sum;
}

Reflective MaterialBuilder::lower(const model::Mix& mix) {
    // A part's own holes become a mix with a sheet of air.
    const auto with_holes = [&](const Lowered& part) -> Reflective {
        const auto& whole = std::get<Reflective>(part.material);
        return part.opacity ? mix_of(Sheet{{.ior = flat(1)}}, whole, part.opacity) : whole;
    };
    const Lowered& first = adopt(mix.first);
    const Lowered& second = adopt(mix.second);
    const std::array parts{with_holes(first), with_holes(second)};
    Mix result = mix_of(parts[0], parts[1], texture_of(mix.amount, TexelMeaning::number));
    result.first_relief = first.relief;
    result.second_relief = second.relief;
    return result;
}

Mix MaterialBuilder::mix_of(const Reflective& first, const Reflective& second, TextureId amount) {
    const Sharpness sharpness = sharpness_of(first);
    return {.first = append(arrays_.surfaces, first).index,
            .second = append(arrays_.surfaces, second).index,
            .amount = amount,
            .sharpness = sharpness == sharpness_of(second) ? sharpness : Sharpness::part};
}

Reflective MaterialBuilder::lower(const model::Invisible& /*invisible*/) {
    current_.opacity = flat(0);
    current_.is_see_through = true;
    return Diffuse{current_.opacity};
}

Emissive MaterialBuilder::lower(const model::Emissive& emissive) {
    current_.emission = &emissive.emission;
    Emissive result{.two_sided = emissive.two_sided};
    if (emissive.pattern)
        result.pattern = texture_of(emissive.pattern, TexelMeaning::unbounded_colour);
    if (emissive.surface) {
        const Lowered& surface = adopt(emissive.surface);
        current_.relief = surface.relief;
        current_.opacity = surface.opacity;
        current_.sharpness = surface.sharpness;
        result.surface = append(arrays_.surfaces, std::get<Reflective>(surface.material));
    }
    return result;
}

Metal MaterialBuilder::metal_of(const model::Conductor& conductor) {
    return match(
        conductor.optics,
        [&](const model::ComplexIndex& index) {
            return Metal{texture_of(index.eta, TexelMeaning::unbounded_colour),
                         texture_of(index.k, TexelMeaning::unbounded_colour)};
        },
        [&](const model::NormalReflectance& colour) {
            return Metal{texture_of(colour.reflectance, TexelMeaning::reflectance)};
        });
}

ThinFilm MaterialBuilder::film_of(const std::optional<model::ThinFilm>& film) {
    if (!film) return {};
    return {texture_of(film->thickness_nm, TexelMeaning::number),
            texture_of(film->ior, TexelMeaning::number)};
}

Roughness MaterialBuilder::roughness_of(const model::Roughness& roughness) {
    Roughness result{.exponent = static_cast<float>(roughness.exponent),
                     .conserves_energy = model_.render.conserves_energy};
    const std::optional<double> u = constant_in(roughness.u);
    const std::optional<double> v = constant_in(roughness.v);
    if (u && v) {
        result.alpha =
            cast<float>(Vec2d{std::pow(*u, roughness.exponent), std::pow(*v, roughness.exponent)});
        current_.is_mapped |= u != v;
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

}  // namespace balmer
