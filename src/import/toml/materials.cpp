#include "materials.hpp"

#include "balmer/model/named_spectra.hpp"
#include "balmer/support/words.hpp"

#include "finishes.hpp"
#include "media.hpp"
#include "spectrum_files.hpp"
#include "textures.hpp"

namespace balmer::import::scene_file {
namespace {

model::Input read_reflectance(const Fields& fields, double otherwise, Context& context) {
    return read_input(fields, "reflectance", Use::reflectance, model::constant_input(otherwise),
                      context);
}

model::Roughness read_roughness(const Fields& fields, Context& context) {
    const Value* value = fields.find("roughness");
    if (value == nullptr) return {};
    if (value->is_list()) {
        const auto pair = value->items(2);
        return {read_input(pair[0], Use::fraction, context),
                read_input(pair[1], Use::fraction, context)};
    }
    const model::Input both = read_input(*value, Use::fraction, context);
    return {both, both};
}

model::Spectrum read_ior(const Fields& fields) {
    const Value* value = fields.find("ior");
    return value != nullptr ? read_spectrum(*value, Use::index) : model::ConstantSpectrum{1.5};
}

model::Coat read_coat(const Fields& fields, Context& context) {
    model::Coat coat{read_ior(fields), read_roughness(fields, context)};
    if (model::value_at(coat.ior, 550) < 1) {
        fields.fail({"ior"}, "a coat's \"ior\" must be at least 1");
    }
    return coat;
}

const Value& definition_of(const Value& material, Context& context) {
    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): values live in their document.
    if (material.is_table()) return material;
    if (!material.is_text()) material.must_be("a material's name in quotes, or a table");
    return *find_defined(context.materials, material, "material").definition;
}

MaterialKind read_diffuse(const Fields& fields, Context& context) {
    return model::Diffuse{read_reflectance(fields, 0.5, context)};
}

MaterialKind read_mirror(const Fields& fields, Context& context) {
    return model::Mirror{read_reflectance(fields, 1, context)};
}

MaterialKind read_conductor(const Fields& fields, Context& context) {
    const Value& optics = fields.one_of({"metal", "eta", "reflectance"});
    fields.find_one_of({"metal", "k", "reflectance"});
    model::Conductor conductor{.roughness = read_roughness(fields, context)};
    if (optics.key == "metal") {
        const std::optional<model::Metal> metal =
            optics.is_table() ? read_filed_metal(optics) : model::named_metal(optics.text());
        if (!metal) optics.fail(unknown_word("metal", optics.text(), model::metal_names()));
        conductor.optics = model::ComplexIndex{metal->eta, metal->k};
    } else if (optics.key == "eta") {
        conductor.optics = model::ComplexIndex{read_spectrum(optics, Use::index),
                                               read_spectrum(fields.at("k"), Use::extinction)};
    } else {
        conductor.optics = model::NormalReflectance{read_input(optics, Use::reflectance, context)};
    }
    const Value* layer = fields.find_one_of({"film", "coat"});
    if (layer != nullptr && layer->key == "coat") {
        if (!layer->is_table()) layer->must_be("a table such as { ior = 1.5, roughness = 0 }");
        return model::CoatedConductor{conductor,
                                      read_coat(Fields(*layer, {"ior", "roughness"}), context)};
    }
    conductor.film = read_thin_film(fields, context);
    return conductor;
}

MaterialKind read_glass(const Fields& fields, Context& context) {
    return model::Glass{read_ior(fields), read_roughness(fields, context),
                        read_thin_film(fields, context)};
}

MaterialKind read_medium(const Fields& /*fields*/, Context& /*context*/) {
    return model::Invisible{};
}

MaterialKind read_coated(const Fields& fields, Context& context) {
    return model::CoatedDiffuse{read_reflectance(fields, 0.5, context), read_coat(fields, context),
                                read_thin_film(fields, context)};
}

MaterialKind read_emissive(const Fields& fields, Context& context) {
    model::Emissive emissive{read_emission(fields, {"watts", "lumens", "ppf", "luminance"}),
                             fields.boolean("two_sided", false)};
    if (const Value* pattern = fields.find("pattern")) {
        const model::Input input = read_input(*pattern, Use::coefficient, context);
        if (!holds_alternative<model::TextureId>(input)) {
            pattern->fail("\"pattern\" must be a texture, such as { image = \"screen.png\" }");
        }
        emissive.pattern = get<model::TextureId>(input);
    }
    if (const Value* surface = fields.find("surface")) {
        // Checked before it is read, so that surfaces cannot name each other for ever.
        const Value* type = find_entry(definition_of(*surface, context), "type");
        if (type != nullptr && type->text() == "emissive") {
            surface->fail("an emitter's \"surface\" cannot itself be emissive");
        }
        emissive.surface = read_material(*surface, context);
        if (context.scene.materials[emissive.surface.index].interior) {
            surface->fail("an emitter's \"surface\" cannot hold a medium");
        }
    }
    return emissive;
}

const std::vector<Type<MaterialKind(const Fields&, Context&)>> material_types{
    {"diffuse", {"reflectance"}, read_diffuse},
    {"mirror", {"reflectance"}, read_mirror},
    {"conductor",
     {"metal", "eta", "k", "reflectance", "roughness", "film", "coat"},
     read_conductor},
    {"glass", with_interior_keys({"ior", "roughness", "film"}), read_glass},
    {"medium", with_interior_keys({"density"}), read_medium},
    {"coated", {"reflectance", "ior", "roughness", "film"}, read_coated},
    {"bubble", {"thickness", "ior"}, read_bubble},
    {"pane", {"ior", "transmittance"}, read_pane},
    {"translucent", {"reflectance", "transmittance"}, read_translucent},
    {"blinn-phong", {"diffuse", "specular", "exponent"}, read_blinn_phong},
    {"principled",
     {"base_color", "metallic", "roughness", "ior", "specular", "transmission", "sheen",
      "sheen_roughness", "clearcoat", "clearcoat_roughness", "specular_color", "thin", "dispersion",
      "film", "iridescence"},
     read_principled},
    {"fluorescent", {"reflectance", "excitation", "emission", "quantum_yield"}, read_fluorescent},
    {"mix", {"materials", "amount"}, read_mix},
    {"emissive",
     {"spectrum", "watts", "lumens", "ppf", "luminance", "two_sided", "pattern", "surface",
      "group"},
     read_emissive},
};

model::MaterialId add_material(const Value& table, const std::string& name, Context& context) {
    static const Words shared_keys{"type", "opacity", "bump", "normal_map"};
    const auto& type = type_of(table, "type", "material type", material_types, shared_keys);
    const Fields fields(table, shared_keys, type.keys);
    model::Material material{name, type.read(fields, context), table.where};
    if (holds_alternative<model::Glass>(material.kind) ||
        holds_alternative<model::Invisible>(material.kind)) {
        read_interior(fields, material, context);
    }
    if (const Value* opacity = fields.find("opacity")) {
        material.opacity = read_input(*opacity, Use::opacity, context);
    }
    material.relief = read_relief(fields, context);
    return append(context.scene.materials, std::move(material));
}

model::MaterialId id_of(Context::NamedMaterial& material, Context& context) {
    if (!material.id) {
        material.id = add_material(*material.definition, material.definition->key, context);
    }
    return material.id;
}

}  // namespace

void read_materials(const Value& table, Context& context) {
    for (const Value& entry : table.entries()) {
        if (!entry.is_table()) entry.must_be("a table that starts with [materials.NAME]");
        context.materials[entry.key].definition = &entry;
    }
    for (const Value& entry : table.entries()) id_of(context.materials[entry.key], context);
}

model::MaterialId read_material(const Value& value, Context& context) {
    const Value& definition = definition_of(value, context);
    if (&definition == &value) return add_material(value, {}, context);
    return id_of(context.materials[definition.key], context);
}

model::MaterialId default_material(Context& context) {
    if (!context.default_material) context.default_material = append(context.scene.materials, {});
    return context.default_material;
}

void check_can_wear(const model::Shape& shape, const model::Material& material,
                    const Value& culprit) {
    if (holds_alternative<model::Plane>(shape) && holds_alternative<model::Emissive>(material.kind))
        culprit.fail("an endless plane cannot be emissive; use a disc, or a uniform light");
}

model::MaterialId with_flux_share(model::MaterialId material, double share, Context& context) {
    std::vector<model::Material>& materials = context.scene.materials;
    const auto* emissive = get_if<model::Emissive>(&materials[material.index].kind);
    if (share == 1 || emissive == nullptr || emissive->emission.unit == model::Unit::luminance) {
        return material;
    }
    model::Material copy = materials[material.index];
    get<model::Emissive>(copy.kind).emission.amount *= share;
    return append(materials, std::move(copy));
}

}  // namespace balmer::import::scene_file
