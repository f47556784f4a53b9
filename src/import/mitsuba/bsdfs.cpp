#include "bsdfs.hpp"

#include <cmath>

#include <fmt/core.h>

#include "balmer/model/named_spectra.hpp"

namespace balmer::import::mitsuba {
namespace {

using model::Input;
using model::Material;

/// The values that Mitsuba's manual lists for these names.
constexpr Word<double> named_indices[] = {
    {"vacuum", 1},        {"helium", 1.000036},        {"hydrogen", 1.000132},
    {"air", 1.000277},    {"carbon dioxide", 1.00045}, {"water", 1.333},
    {"acetone", 1.36},    {"ethanol", 1.361},          {"carbon tetrachloride", 1.461},
    {"glycerol", 1.4729}, {"benzene", 1.501},          {"silicone oil", 1.52045},
    {"bromine", 1.661},   {"water ice", 1.31},         {"fused quartz", 1.458},
    {"pyrex", 1.47},      {"acrylic glass", 1.49},     {"polypropylene", 1.49},
    {"bk7", 1.5046},      {"sodium chloride", 1.544},  {"amber", 1.55},
    {"pet", 1.575},       {"diamond", 2.419}};

constexpr Range indices{0.01, 100, "from 0.01 to 100"};

double read_index(Plugin& plugin, std::string_view name, std::string_view fallback) {
    const Property* property = plugin.find(name);
    if (property != nullptr && property->get_if<std::string>() == nullptr)
        return plugin.number(name, 1, indices);
    return plugin.word(name, fallback, named_indices);
}

double read_relative_index(Plugin& plugin, std::string_view inside) {
    return read_index(plugin, "int_ior", inside) / read_index(plugin, "ext_ior", "air");
}

/// GGX stands in for Beckmann's distribution. Its tails are longer, so it is narrowed by a factor
/// fitted to pictures of a metal, a glass and a plastic.
constexpr double ggx_per_beckmann = 2.0 / 3;

/// None for a smooth plug-in.
model::Roughness read_roughness(Plugin& plugin, Textures& textures) {
    constexpr Word<bool> is_beckmann[] = {{"beckmann", true}, {"ggx", false}};
    if (!plugin.kind.starts_with("rough")) return {};
    const bool beckmann = plugin.word("distribution", "beckmann", is_beckmann);
    const auto alpha = [&](std::string_view name) {
        const Input given = textures.input(plugin, plugin.find(name) != nullptr ? name : "alpha",
                                           Role::number, 0.1);
        return beckmann ? textures.scaled(given, ggx_per_beckmann, plugin.where) : given;
    };
    plugin.ignore({"sample_visible"});
    return {alpha("alpha_u"), alpha("alpha_v"), 1};
}

/// None if it is 1 everywhere.
std::optional<Input> read_tint(Plugin& plugin, std::string_view name, Textures& textures) {
    Input tint = textures.input(plugin, name, Role::reflectance, 1);
    return constant_value(tint) == 1.0 ? std::nullopt : std::optional(std::move(tint));
}

/// For what only shades a highlight or a sheen.
void leave_out(Plugin& plugin, std::string_view name, double neutral, Textures& textures) {
    const Property* property = plugin.find(name);
    if (property == nullptr) return;
    if (property->plugin("texture") == nullptr &&
        constant_value(textures.input(*property, Role::unbounded)) == neutral)
        return;
    textures.context().warn(property->where,
                            fmt::format(R"("{}" is left out of "{}")", name, plugin.kind));
}

Material diffuse(Plugin& plugin, Bsdfs& bsdfs) {
    return {"",
            model::Diffuse{bsdfs.textures().input(plugin, "reflectance", Role::reflectance, 0.5)}};
}

model::ComplexIndex read_complex_index(Plugin& plugin, Textures& textures) {
    const std::string name = plugin.string("material", "none");
    if (name == "none" || plugin.find("eta") != nullptr) {
        return {textures.input(plugin, "eta", Role::unbounded, 0),
                textures.input(plugin, "k", Role::unbounded, 1)};
    }
    // The suffix only names another measurement of the same metal.
    if (const auto metal = model::named_metal(name.substr(0, name.find("_palik"))))
        return {metal->eta, metal->k};
    throw InputError(plugin.where_is("material"),
                     unknown_word("metal", name, model::metal_names()));
}

Material conductor(Plugin& plugin, Bsdfs& bsdfs) {
    Textures& textures = bsdfs.textures();
    model::ComplexIndex index = read_complex_index(plugin, textures);
    model::Conductor metal;
    metal.roughness = read_roughness(plugin, textures);
    metal.tint = read_tint(plugin, "specular_reflectance", textures);
    // Mitsuba 0.6 divides by this, and today's files never have it.
    if (const double outside =
            plugin.find("ext_eta") != nullptr ? read_index(plugin, "ext_eta", "air") : 1;
        outside != 1) {
        index = {textures.scaled(index.eta, 1 / outside, plugin.where),
                 textures.scaled(index.k, 1 / outside, plugin.where)};
    }
    metal.optics = std::move(index);
    return {"", std::move(metal)};
}

/// Only the principled material tints what it refracts, and by the root of its colour.
Material tinted_glass(Plugin& plugin, double ior, const model::Roughness& roughness,
                      const Input& tint, Textures& textures) {
    const std::optional<double> alpha = constant_value(roughness.u);
    if (!alpha || alpha != constant_value(roughness.v) || ior < 1 || ior > 4) {
        refuse(plugin.where_is("specular_transmittance"),
               "a tint on glass with uneven roughness, or an index outside 1 to 4,");
    }
    model::Principled glass;
    glass.base_colour = textures.add(model::ProductTexture{tint, tint}, plugin.where);
    glass.roughness = model::constant_input(std::sqrt(*alpha));
    glass.ior = model::constant_input(ior);
    glass.transmission = model::constant_input(1);
    return {"", std::move(glass)};
}

Material dielectric(Plugin& plugin, Bsdfs& bsdfs) {
    Textures& textures = bsdfs.textures();
    const double ior = read_relative_index(plugin, "bk7");
    const model::Roughness roughness = read_roughness(plugin, textures);
    leave_out(plugin, "specular_reflectance", 1, textures);
    if (const auto tint = read_tint(plugin, "specular_transmittance", textures))
        return tinted_glass(plugin, ior, roughness, *tint, textures);
    return {"", model::Glass{model::ConstantSpectrum{ior}, roughness}};
}

Material thin_dielectric(Plugin& plugin, Bsdfs& bsdfs) {
    Textures& textures = bsdfs.textures();
    const double ior = read_relative_index(plugin, "bk7");
    model::Pane pane{model::ConstantSpectrum{ior}};
    leave_out(plugin, "specular_reflectance", 1, textures);
    if (const auto tint = read_tint(plugin, "specular_transmittance", textures))
        pane.transmittance = textures.scaled(*tint, 2 * ior / (1 + square(ior)), plugin.where);
    return {"", std::move(pane)};
}

Material plastic(Plugin& plugin, Bsdfs& bsdfs) {
    Textures& textures = bsdfs.textures();
    const double ior = read_relative_index(plugin, "polypropylene");
    if (ior < 0.999) refuse(plugin.where, "a plastic whose index is below that outside it");
    model::CoatedDiffuse coated;
    coated.reflectance = textures.input(plugin, "diffuse_reflectance", Role::reflectance, 0.5);
    coated.coat = {model::ConstantSpectrum{std::max(ior, 1.0)}, read_roughness(plugin, textures)};
    coated.keeps_colour = !plugin.boolean("nonlinear", false);
    leave_out(plugin, "specular_reflectance", 1, textures);
    return {"", std::move(coated)};
}

/// Mitsuba adds highlights to the base, where we take their light from it. This gives that back.
double gain_under_highlights(const model::Principled& material) {
    const auto share = [](const Input& input) {
        return std::min(constant_value(input).value_or(0.5), 1.0);
    };
    const double ior = constant_value(material.ior).value_or(1);
    // Schlick's curve, averaged over the hemisphere.
    const auto albedo = [](double index) {
        return mix(square((index - 1) / (index + 1)), 1.0, 1.0 / 21);
    };
    const double plastic = (1 - share(material.metallic)) * (1 - share(material.transmission));
    return 1 / ((1 - plastic * albedo(ior)) * (1 - share(material.clear_coat) * albedo(1.5)));
}

model::Principled read_principled(Plugin& plugin, Textures& textures) {
    const auto number = [&](std::string_view name, double fallback) {
        return textures.input(plugin, name, Role::number, fallback);
    };
    model::Principled result;
    result.base_colour = textures.input(plugin, "base_color", Role::reflectance, 0.5);
    result.metallic = number("metallic", 0);
    result.roughness = number("roughness", 0.5);
    result.transmission = number("spec_trans", 0);
    const double root = std::sqrt(0.08 * plugin.number("specular", 0.5, {0, 4, "from 0 to 4"}));
    result.ior =
        model::constant_input(plugin.number("eta", (1 + root) / (1 - root), {1, 4, "from 1 to 4"}));
    // Both of Mitsuba's layers are faint beside glTF's.
    result.sheen = textures.scaled(number("sheen", 0), 0.25, plugin.where);
    result.clear_coat = textures.scaled(number("clearcoat", 0), 0.25, plugin.where);
    const double gloss = constant_value(number("clearcoat_gloss", 0)).value_or(0.5);
    result.clear_coat_roughness =
        model::constant_input(std::sqrt(mix(0.1, 0.001, std::min(gloss, 1.0))));
    for (const std::string_view name : {"anisotropic", "spec_tint", "flatness"})
        leave_out(plugin, name, 0, textures);
    if (constant_value(result.sheen) != 0.0) leave_out(plugin, "sheen_tint", 0, textures);
    plugin.ignore({"sheen_tint", "main_specular_sampling_rate", "clearcoat_sampling_rate",
                   "diffuse_reflectance_sampling_rate"});
    return result;
}

/// Our principled metal keeps the light that Mitsuba's loses among its facets, so a conductor takes
/// its place unless there is a coat over it.
Material principled(Plugin& plugin, Bsdfs& bsdfs) {
    Textures& textures = bsdfs.textures();
    model::Principled rest = read_principled(plugin, textures);
    const Input metallic = rest.metallic;
    const model::Conductor metal{model::NormalReflectance{rest.base_colour},
                                 {rest.roughness, rest.roughness}};
    const bool splits = constant_value(metallic) != 0.0 && constant_value(rest.clear_coat) == 0.0;
    if (splits && constant_value(metallic) >= 1) return {"", metal};
    if (splits) rest.metallic = model::constant_input(0);
    rest.base_colour = textures.scaled(rest.base_colour, gain_under_highlights(rest), plugin.where);
    if (!splits) return {"", std::move(rest)};
    std::vector<Material>& materials = textures.context().scene.materials;
    const std::array ids{append(materials, {"", std::move(rest), plugin.where}),
                         append(materials, {"", metal, plugin.where})};
    return {"", model::mix_of(materials, ids[0], ids[1], metallic, plugin.where)};
}

Material invisible(Plugin& /*plugin*/, Bsdfs& /*bsdfs*/) { return {"", model::Invisible{}}; }

Material two_sided(Plugin& plugin, Bsdfs& bsdfs) {
    const std::vector<Plugin*> sides = plugin.children("bsdf");
    if (sides.size() > 1 && sides.front() != sides.back())
        refuse(plugin.where, "a different BSDF on each side");
    plugin.ignore({"allow_transmission"});
    return bsdfs.copy_of(sides.empty() ? plugin.required_child("bsdf") : *sides.front());
}

Material with_opacity(Plugin& bsdf, Input opacity, const SourceLocation& where, Bsdfs& bsdfs) {
    Material material = bsdfs.copy_of(bsdf);
    if (material.opacity)
        opacity = bsdfs.textures().add(model::ProductTexture{opacity, *material.opacity}, where);
    material.opacity = std::move(opacity);
    return material;
}

Material mask(Plugin& plugin, Bsdfs& bsdfs) {
    return with_opacity(plugin.required_child("bsdf"),
                        bsdfs.textures().input(plugin, "opacity", Role::number, 0.5), plugin.where,
                        bsdfs);
}

Material blend(Plugin& plugin, Bsdfs& bsdfs) {
    Textures& textures = bsdfs.textures();
    const std::vector<Plugin*> parts = plugin.children("bsdf");
    if (parts.size() != 2) throw InputError(plugin.where, "a blend takes two BSDFs");
    const Input weight = textures.input(plugin.require("weight"), Role::number);
    if (parts[0]->kind == "null") return with_opacity(*parts[1], weight, plugin.where, bsdfs);
    if (parts[1]->kind == "null") {
        const model::BlendTexture rest{model::constant_input(1), model::constant_input(0), weight};
        return with_opacity(*parts[0], textures.add(rest, plugin.where), plugin.where, bsdfs);
    }
    const std::array ids{bsdfs.get(*parts[0]), bsdfs.get(*parts[1])};
    return {"", model::mix_of(textures.context().scene.materials, ids[0], ids[1], weight,
                              plugin.where)};
}

Material with_relief(Plugin& plugin, const model::Relief& relief, Bsdfs& bsdfs) {
    Material material = bsdfs.copy_of(plugin.required_child("bsdf"));
    if (material.relief) refuse(plugin.where, "one bump or normal map over another");
    material.relief = relief;
    plugin.ignore({"flip_invalid_normals", "use_shadowing_function"});
    return material;
}

model::TextureId read_picture(Plugin& plugin, Textures& textures) {
    Plugin& texture = plugin.required_child("texture");
    if (texture.kind != "bitmap") throw InputError(texture.where, "this must be a bitmap");
    return get<model::TextureId>(textures.of(texture, Role::number));
}

Material bump_map(Plugin& plugin, Bsdfs& bsdfs) {
    const model::TextureId heights = read_picture(plugin, bsdfs.textures());
    return with_relief(plugin, {ReliefKind::height, heights, plugin.number("scale", 1)}, bsdfs);
}

Material normal_map(Plugin& plugin, Bsdfs& bsdfs) {
    const model::TextureId normals = read_picture(plugin, bsdfs.textures());
    return with_relief(plugin, {ReliefKind::right_handed_normals, normals}, bsdfs);
}

constexpr Word<Material (*)(Plugin&, Bsdfs&)> bsdf_kinds[] = {
    {"diffuse", diffuse},
    {"twosided", two_sided},
    {"conductor", conductor},
    {"roughconductor", conductor},
    {"dielectric", dielectric},
    {"roughdielectric", dielectric},
    {"thindielectric", thin_dielectric},
    {"plastic", plastic},
    {"roughplastic", plastic},
    {"principled", principled},
    {"mask", mask},
    {"blendbsdf", blend},
    {"bumpmap", bump_map},
    {"normalmap", normal_map},
    {"null", invisible},
    {"principledthin", nullptr},
    {"hair", nullptr},
    {"measured", nullptr},
};

}  // namespace

/// Any BSDFs within it must have been built.
bool Bsdfs::is_one_sided(Plugin& bsdf) const {
    if (bsdf.kind == "twosided" || bsdf.kind == "null" || bsdf.kind.ends_with("dielectric"))
        return false;
    if (const Property* transmission = bsdf.find("spec_trans")) {
        const double* amount = transmission->get_if<double>();
        return amount != nullptr && *amount == 0;
    }
    const std::vector<Plugin*> parts = bsdf.children("bsdf");
    return parts.empty() || std::ranges::any_of(parts, [&](const Plugin* part) {
               return one_sided_.contains(part);
           });
}

Material Bsdfs::copy_of(Plugin& bsdf) {
    constexpr int deepest = 32;
    const Nesting nesting(depth_, deepest, "BSDF", bsdf.where);
    Material material = build(bsdf_kinds, "BSDF", bsdf, *this);
    if (is_one_sided(bsdf)) one_sided_.insert(&bsdf);
    if (!bsdf.id.empty()) material.name = bsdf.id;
    material.where = bsdf.where;
    return material;
}

model::MaterialId Bsdfs::get(Plugin& bsdf) {
    Context& context = textures_.context();
    Built& built = built_[&bsdf];
    if (!built.id) {
        const std::size_t uses = context.texture_uses;
        built.id = append(context.scene.materials, copy_of(bsdf));
        built.has_texture = context.texture_uses != uses;
        if (one_sided_.contains(&bsdf)) context.one_sided_materials.insert(built.id.index);
    }
    if (built.has_texture) ++context.texture_uses;
    return built.id;
}

}  // namespace balmer::import::mitsuba
