#include "finishes.hpp"

#include <fmt/core.h>

#include "materials.hpp"
#include "textures.hpp"

namespace balmer::import::scene_file {
namespace {

/// Replaces a default with the key's value, if it has one.
void read_into(model::Input& input, const Fields& fields, std::string_view key, Use use,
               Context& context) {
    input = read_input(fields, key, use, std::move(input), context);
}

model::ThinFilm thin_film_in(const Fields& fields, Context& context) {
    model::ThinFilm film{read_input(fields.at("thickness"), Use::thickness, context)};
    if (const Value* ior = fields.find("ior")) {
        film.ior = read_spectrum(*ior, Use::index);
        const model::ValueRange range = model::value_range(film.ior);
        if (range.lowest < 1 || range.highest > 10)
            ior->fail("a film's \"ior\" must be from 1 to 10");
    }
    return film;
}

/// The most that an input is at any wavelength that shows, after `transform`; zero for a texture.
template <class Transform>
double highest_visible(const model::Input& input, Transform transform) {
    const auto* spectrum = get_if<model::Spectrum>(&input);
    double highest = 0;
    for (int nm = 400; spectrum != nullptr && nm <= 700; nm += 5) {
        highest = std::max(highest, transform(model::value_at(*spectrum, nm), nm));
    }
    return highest;
}

/// Warns if two shares of the light add up to more than all of it.
void check_sum(const model::Input& first, const model::Input& second, const Fields& fields,
               Context& context) {
    const auto* other = get_if<model::Spectrum>(&second);
    if (other == nullptr) return;
    const double sum = highest_visible(
        first, [&](double value, int nm) { return value + model::value_at(*other, nm); });
    if (sum <= 1.005) return;
    context.warn(
        fields.where(),
        fmt::format("this material's shares add up to {:.3g}; they are scaled down to 1", sum));
}

}  // namespace

std::optional<model::ThinFilm> read_thin_film(const Fields& fields, Context& context) {
    const Value* film = fields.find("film");
    if (film == nullptr) return std::nullopt;
    if (!film->is_table()) film->must_be("a table such as { thickness = 400, ior = 1.33 }");
    return thin_film_in(Fields(*film, {"thickness", "ior"}), context);
}

MaterialKind read_bubble(const Fields& fields, Context& context) {
    return model::Bubble{thin_film_in(fields, context)};
}

MaterialKind read_pane(const Fields& fields, Context& context) {
    model::Pane pane;
    if (const Value* ior = fields.find("ior")) pane.ior = read_spectrum(*ior, Use::index);
    const Value* transmittance = fields.find("transmittance");
    if (transmittance == nullptr) return pane;
    const model::Input input = read_input(*transmittance, Use::reflectance, context);
    const auto clear = [&](int nm) {
        const double n = model::value_at(pane.ior, nm);
        return 2 * n / (n * n + 1);
    };
    if (highest_visible(input, [&](double value, int nm) { return value - clear(nm); }) > 0.005) {
        context.warn(
            transmittance->where,
            fmt::format("a clear pane of this index passes {:.3f}, and \"transmittance\" is held "
                        "to that; lower \"ior\" for a coated one",
                        clear(550)));
    }
    pane.transmittance = input;
    return pane;
}

MaterialKind read_translucent(const Fields& fields, Context& context) {
    model::Translucent sheet;
    read_into(sheet.reflectance, fields, "reflectance", Use::reflectance, context);
    read_into(sheet.transmittance, fields, "transmittance", Use::reflectance, context);
    check_sum(sheet.reflectance, sheet.transmittance, fields, context);
    return sheet;
}

MaterialKind read_blinn_phong(const Fields& fields, Context& context) {
    model::BlinnPhong glossy;
    read_into(glossy.diffuse, fields, "diffuse", Use::reflectance, context);
    read_into(glossy.specular, fields, "specular", Use::reflectance, context);
    glossy.exponent = fields.number("exponent", {0, 1e5}, glossy.exponent);
    check_sum(glossy.diffuse, glossy.specular, fields, context);
    return glossy;
}

MaterialKind read_principled(const Fields& fields, Context& context) {
    model::Principled m;
    read_into(m.base_colour, fields, "base_color", Use::reflectance, context);
    read_into(m.metallic, fields, "metallic", Use::fraction, context);
    read_into(m.roughness, fields, "roughness", Use::fraction, context);
    read_into(m.ior, fields, "ior", Use::plain_index, context);
    read_into(m.specular, fields, "specular", Use::fraction, context);
    read_into(m.transmission, fields, "transmission", Use::fraction, context);
    read_into(m.sheen, fields, "sheen", Use::reflectance, context);
    read_into(m.sheen_roughness, fields, "sheen_roughness", Use::fraction, context);
    read_into(m.clear_coat, fields, "clearcoat", Use::fraction, context);
    read_into(m.clear_coat_roughness, fields, "clearcoat_roughness", Use::fraction, context);
    read_into(m.specular_colour, fields, "specular_color", Use::coefficient, context);
    m.is_thin = fields.boolean("thin", false);
    if (const auto film = read_thin_film(fields, context)) {
        m.film = *film;
        m.iridescence =
            read_input(fields, "iridescence", Use::fraction, model::constant_input(1), context);
    } else if (fields.find("iridescence") != nullptr) {
        fields.fail({"iridescence"}, R"("iridescence" does nothing without "film")");
    }
    if (const auto* ior = get_if<model::Spectrum>(&m.ior)) {
        m.ior = model::dispersive_index(model::value_range(*ior).lowest,
                                        fields.number("dispersion", {0, 100}, 0));
    } else if (fields.find("transmission") != nullptr && !m.is_thin) {
        fields.fail({"ior", "transmission"},
                    "a solid has one index, so with \"transmission\" \"ior\" cannot be a texture");
    }
    return m;
}

MaterialKind read_fluorescent(const Fields& fields, Context& context) {
    const Value& emission = fields.at("emission");
    model::Fluorescent dye{.excitation = read_spectrum(fields.at("excitation"), Use::reflectance),
                           .emission = read_spectrum(emission, Use::emission),
                           .quantum_yield = fields.number("quantum_yield", any_fraction, 1)};
    read_into(dye.reflectance, fields, "reflectance", Use::reflectance, context);
    if (auto* table = get_if<model::TableSpectrum>(&dye.excitation)) table->zero_outside = true;
    if (!model::emission_lines(dye.emission).empty()) {
        emission.fail(
            "a dye's \"emission\" cannot be made of lines; use { gaussian = [nm, sigma] }");
    }
    if (const char* problem = scaling_problem(dye.emission, model::Unit::watts))
        emission.fail(problem);
    return dye;
}

MaterialKind read_mix(const Fields& fields, Context& context) {
    const Value& list = fields.at("materials");
    const auto parts = list.items(2);
    model::check_mix_depth(++context.open_mixes, list.where);
    const std::array ids{read_material(parts[0], context), read_material(parts[1], context)};
    --context.open_mixes;
    model::Input amount =
        read_input(fields, "amount", Use::fraction, model::constant_input(0.5), context);
    return model::mix_of(context.scene.materials, ids[0], ids[1], std::move(amount), list.where);
}

}  // namespace balmer::import::scene_file
