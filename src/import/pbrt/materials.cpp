#include "materials.hpp"

#include <fmt/core.h>

namespace balmer::import::pbrt {
namespace {

using MaterialKind = decltype(model::Material::kind);
using model::Input;

/// A normal map wins over a bump map. A constant displacement tilts nothing.
std::optional<model::Relief> read_relief(Statement& statement, Textures& textures) {
    const Input heights = textures.input(statement, "displacement", Role::number, any_number, 0);
    const std::string name = statement.string("normalmap", "");
    if (!name.empty()) {
        Context& context = textures.context();
        const SourceLocation& where = statement.where_is("normalmap");
        const model::ImageTexture map{
            {context.find_asset(name, where).path, model::Encoding{1}, where}};
        return model::Relief{ReliefKind::right_handed_normals,
                             append(context.scene.textures, {map, where})};
    }
    const auto* texture = boost::variant2::get_if<model::TextureId>(&heights);
    if (texture == nullptr) return std::nullopt;
    return model::Relief{ReliefKind::height, *texture};
}

/// What the parameters of one layer of a material are called.
struct LayerNames {
    std::string_view roughness, along_u, along_v, eta, k;
};

constexpr LayerNames only_layer{"roughness", "uroughness", "vroughness", "eta", "k"};
constexpr LayerNames interface_layer{"interface.roughness", "interface.uroughness",
                                     "interface.vroughness", "interface.eta"};
constexpr LayerNames conductor_layer{"conductor.roughness", "conductor.uroughness",
                                     "conductor.vroughness", "conductor.eta", "conductor.k"};

model::Roughness read_roughness(Statement& statement, Textures& textures, const LayerNames& names) {
    const Input both = textures.input(statement, names.roughness, Role::number, not_negative, 0);
    model::Roughness roughness;
    roughness.u =
        textures.input(statement, names.along_u, Role::number, not_negative).value_or(both);
    roughness.v =
        textures.input(statement, names.along_v, Role::number, not_negative).value_or(both);
    roughness.exponent = statement.boolean("remaproughness", true) ? 0.5 : 1;
    return roughness;
}

/// Where a table of indices stops short of pbrt's 360 to 830 nm, pbrt takes the index as 1.
void pad_with_vacuum(model::TableSpectrum& table) {
    constexpr double step_nm = 0.01;
    auto& points = table.points;
    if (points.front().wavelength_nm > 360) {
        points.insert(points.begin(), {points.front().wavelength_nm - step_nm, 1});
    }
    if (points.back().wavelength_nm < 830) {
        points.push_back({points.back().wavelength_nm + step_nm, 1});
    }
    table.zero_outside = false;
}

model::Spectrum read_ior(Statement& statement, std::string_view name, Context& context,
                         const Range& range) {
    const Parameter* parameter = statement.find(name, {Type::real, Type::spectrum, Type::rgb});
    if (parameter == nullptr) return model::ConstantSpectrum{1.5};
    model::Spectrum ior = read_spectrum(*parameter, Role::unbounded, context);
    auto* table = boost::variant2::get_if<model::TableSpectrum>(&ior);
    if (table != nullptr && table->zero_outside) pad_with_vacuum(*table);
    check_values(ior, *parameter, range);
    return ior;
}

Input read_reflectance(Statement& statement, Textures& textures) {
    return textures.input(statement, "reflectance", Role::reflectance, zero_to_one, 0.5);
}

MaterialKind diffuse(Statement& statement, Textures& textures) {
    return model::Diffuse{read_reflectance(statement, textures)};
}

model::Conductor read_metal(Statement& statement, Textures& textures, const LayerNames& names) {
    const auto eta = textures.input(statement, names.eta, Role::unbounded, not_negative);
    const auto k = textures.input(statement, names.k, Role::unbounded, not_negative);
    const auto colour = textures.input(statement, "reflectance", Role::reflectance, zero_to_one);
    model::Conductor metal;
    if (!colour) {
        metal.optics = model::ComplexIndex{eta ? *eta : built_in_spectrum("metal-Cu-eta"),
                                           k ? *k : built_in_spectrum("metal-Cu-k")};
    } else if (eta || k) {
        throw InputError(statement.where_is("reflectance"),
                         R"(a conductor takes "reflectance", or "eta" and "k", but not both)");
    } else {
        metal.optics = model::NormalReflectance{*colour};
    }
    metal.roughness = read_roughness(statement, textures, names);
    return metal;
}

MaterialKind conductor(Statement& statement, Textures& textures) {
    return read_metal(statement, textures, only_layer);
}

MaterialKind thin_dielectric(Statement& statement, Textures& textures) {
    return model::Pane{read_ior(statement, "eta", textures.context(), positive)};
}

MaterialKind diffuse_transmission(Statement& statement, Textures& textures) {
    const double scale = statement.number("scale", 1, not_negative);
    const auto read = [&](std::string_view name) -> Input {
        Input share = textures.input(statement, name, Role::reflectance, zero_to_one, 0.25);
        if (scale == 1) return share;
        return append(
            textures.context().scene.textures,
            {model::ProductTexture{share, model::constant_input(scale)}, statement.where});
    };
    return model::Translucent{read("reflectance"), read("transmittance")};
}

MaterialKind dielectric(Statement& statement, Textures& textures) {
    model::Glass glass;
    glass.ior = read_ior(statement, "eta", textures.context(), positive);
    glass.roughness = read_roughness(statement, textures, only_layer);
    return glass;
}

model::Coat read_coat(Statement& statement, Textures& textures, const LayerNames& names) {
    const std::optional<double> thickness =
        constant_value(textures.input(statement, "thickness", Role::number, not_negative, 0.01));
    if (!thickness) refuse(statement.where_is("thickness"), "a textured coat thickness");
    if (constant_value(textures.input(statement, "albedo", Role::reflectance, zero_to_one, 0)) !=
        0.0) {
        refuse(statement.where_is("albedo"), "scattering inside a coat");
    }
    statement.find("g", {Type::real, Type::texture});
    statement.ignore(Type::integer, {"nsamples"});

    model::Coat coat;
    coat.ior = read_ior(statement, names.eta, textures.context(),
                        {1, largest_number, "1 or more in a coat"});
    if (!constant_value(coat.ior)) {
        textures.context().warn(statement.where_is(names.eta),
                                "a coat does not disperse; its index at 550 nm is used");
    }
    coat.roughness = read_roughness(statement, textures, names);
    coat.optical_depth = *thickness;
    // Each step of pbrt's walk crosses the coat once.
    const int steps = statement.integer("maxdepth", 10, not_negative);
    coat.base_bounce_limit = steps - steps / 2;
    return coat;
}

MaterialKind coated_diffuse(Statement& statement, Textures& textures) {
    model::CoatedDiffuse coated;
    coated.reflectance = read_reflectance(statement, textures);
    coated.coat = read_coat(statement, textures, only_layer);
    return coated;
}

MaterialKind coated_conductor(Statement& statement, Textures& textures) {
    return model::CoatedConductor{read_metal(statement, textures, conductor_layer),
                                  read_coat(statement, textures, interface_layer)};
}

MaterialKind invisible(Statement& /*statement*/, Textures& /*textures*/) {
    return model::Invisible{};
}

constexpr Word<MaterialKind (*)(Statement&, Textures&)> material_kinds[] = {
    {"diffuse", diffuse},
    {"conductor", conductor},
    {"dielectric", dielectric},
    {"coateddiffuse", coated_diffuse},
    {"interface", invisible},
    {"none", invisible},
    {"", invisible},
    {"coatedconductor", coated_conductor},
    {"diffusetransmission", diffuse_transmission},
    {"hair", nullptr},
    {"measured", nullptr},
    // Read by `Materials::read_mix`; it is here to be suggested after a typo.
    {"mix", nullptr},
    {"subsurface", nullptr},
    {"thindielectric", thin_dielectric},
};

}  // namespace

Materials::Handle Materials::add(Statement statement) {
    declarations_.push_back({.statement = std::move(statement)});
    return {static_cast<std::uint32_t>(declarations_.size() - 1)};
}

Materials::Handle Materials::named(const std::string& name, const SourceLocation& where) {
    Handle& handle = names_[name];
    if (!handle) {
        handle = {static_cast<std::uint32_t>(declarations_.size())};
        declarations_.push_back({name, where});
    }
    return handle;
}

void Materials::define(Statement statement) {
    Declaration& declaration = declarations_[named(statement.kind, statement.where).index];
    if (declaration.statement) {
        throw InputError(statement.where,
                         fmt::format("the material \"{}\" is already defined", statement.kind));
    }
    statement.kind = statement.require("type", Type::string).only_string();
    declaration.statement = std::move(statement);
}

void Materials::fail_undefined(const Declaration& declaration) const {
    std::vector<std::string> names;
    for (const Declaration& other : declarations_) {
        if (other.statement && !other.name.empty()) names.push_back(other.name);
    }
    throw InputError(declaration.where, unknown_word("material", declaration.name, names));
}

model::Mix Materials::read_mix(Statement& statement) {
    const Parameter& list = statement.require("materials", Type::string);
    if (list.strings.size() != 2) list.fail("must name two materials");
    const Input amount = textures_.input(statement, "amount", Role::number, any_number, 0.5);
    statement.check_all_used();
    model::check_mix_depth(++open_mixes_, list.where);
    const std::array parts{get(named(list.strings[0], list.where)),
                           get(named(list.strings[1], list.where))};
    --open_mixes_;
    return model::mix_of(textures_.context().scene.materials, parts[0], parts[1], amount,
                         list.where);
}

model::MaterialId Materials::get(Handle handle) {
    Declaration& declaration = declarations_[handle.index];
    if (declaration.built) return declaration.built;
    if (!declaration.statement) fail_undefined(declaration);
    Statement& statement = *declaration.statement;
    model::Material material{.name = declaration.name, .where = statement.where};
    if (statement.kind == "mix") {
        material.kind = read_mix(statement);
    } else {
        material.relief = read_relief(statement, textures_);
        material.kind = build(material_kinds, "material", statement, textures_);
    }
    return declaration.built = append(textures_.context().scene.materials, std::move(material));
}

model::MaterialId Materials::with_alpha(model::MaterialId material, const Parameter& alpha) {
    Statement shape("", alpha.where, {alpha});
    const Input opacity = textures_.input(shape, "alpha", Role::number, any_number, 1);
    const std::optional<double> constant = constant_value(opacity);
    if (constant >= 1) return material;
    std::vector<model::Material>& materials = textures_.context().scene.materials;
    if (constant && *constant <= 0 &&
        holds_alternative<model::Emissive>(materials[material.index].kind)) {
        refuse(alpha.where, "an invisible area light");
    }
    model::MaterialId& known =
        cut_outs_[{material.index, constant, constant ? "" : alpha.only_string()}];
    if (!known) {
        model::Material copy = materials[material.index];
        copy.opacity = opacity;
        known = append(materials, std::move(copy));
    }
    return known;
}

}  // namespace balmer::import::pbrt
