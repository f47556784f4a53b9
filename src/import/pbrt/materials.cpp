#include "materials.hpp"

#include <fmt/core.h>

namespace balmer::import::pbrt {
namespace {

using MaterialKind = decltype(model::Material::kind);
using model::Input;

void refuse_bumps(Statement& statement, Textures& textures) {
    if (!statement.string("normalmap", "").empty()) {
        refuse(statement.where_is("normalmap"), "a normal map");
    }
    if (!constant_value(textures.input(statement, "displacement", Role::number, any_number, 0))) {
        refuse(statement.where_is("displacement"), "a bump map");
    }
}

model::Roughness read_roughness(Statement& statement, Textures& textures) {
    const Input both = textures.input(statement, "roughness", Role::number, not_negative, 0);
    model::Roughness roughness;
    roughness.u =
        textures.input(statement, "uroughness", Role::number, not_negative).value_or(both);
    roughness.v =
        textures.input(statement, "vroughness", Role::number, not_negative).value_or(both);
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

model::Spectrum read_ior(Statement& statement, Context& context, const Range& range) {
    const Parameter* parameter = statement.find("eta", {Type::real, Type::spectrum, Type::rgb});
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
    refuse_bumps(statement, textures);
    return model::Diffuse{read_reflectance(statement, textures)};
}

MaterialKind conductor(Statement& statement, Textures& textures) {
    refuse_bumps(statement, textures);
    const auto eta = textures.input(statement, "eta", Role::unbounded, not_negative);
    const auto k = textures.input(statement, "k", Role::unbounded, not_negative);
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
    metal.roughness = read_roughness(statement, textures);
    return metal;
}

MaterialKind dielectric(Statement& statement, Textures& textures) {
    refuse_bumps(statement, textures);
    model::Glass glass;
    glass.ior = read_ior(statement, textures.context(), positive);
    glass.roughness = read_roughness(statement, textures);
    return glass;
}

model::Coat read_coat(Statement& statement, Textures& textures) {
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
    coat.ior = read_ior(statement, textures.context(), {1, largest_number, "1 or more in a coat"});
    if (!constant_value(coat.ior)) {
        textures.context().warn(statement.where_is("eta"),
                                "a coat does not disperse; its index at 550 nm is used");
    }
    coat.roughness = read_roughness(statement, textures);
    coat.optical_depth = *thickness;
    // Each step of pbrt's walk crosses the coat once.
    const int steps = statement.integer("maxdepth", 10, not_negative);
    coat.base_bounce_limit = steps - steps / 2;
    return coat;
}

MaterialKind coated_diffuse(Statement& statement, Textures& textures) {
    refuse_bumps(statement, textures);
    model::CoatedDiffuse coated;
    coated.reflectance = read_reflectance(statement, textures);
    coated.coat = read_coat(statement, textures);
    return coated;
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
    {"coatedconductor", nullptr},
    {"diffusetransmission", nullptr},
    {"hair", nullptr},
    {"measured", nullptr},
    {"mix", nullptr},
    {"subsurface", nullptr},
    {"thindielectric", nullptr},
};

}  // namespace

Materials::Handle Materials::add(Statement statement) {
    return append(declarations_, {.statement = std::move(statement)});
}

Materials::Handle Materials::named(const std::string& name, const SourceLocation& where) {
    Handle& handle = names_[name];
    if (!handle) handle = append(declarations_, {name, where});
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

model::MaterialId Materials::get(Handle handle) {
    Declaration& declaration = declarations_[handle.index];
    if (declaration.built) return declaration.built;
    if (!declaration.statement) fail_undefined(declaration);
    Statement& statement = *declaration.statement;
    MaterialKind kind = build(material_kinds, "material", statement, textures_);
    declaration.built = append(textures_.context().scene.materials,
                               {declaration.name, std::move(kind), statement.where});
    return declaration.built;
}

}  // namespace balmer::import::pbrt
