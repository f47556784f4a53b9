#include "media.hpp"

#include "spectra.hpp"

namespace balmer::import::scene_file {
namespace {

model::Spectrum read_absorption(const Fields& fields) {
    const Value* value = fields.find_one_of({"absorption", "transmittance"});
    if (value == nullptr) return model::ConstantSpectrum{0};
    if (value->key == "absorption") return read_spectrum(*value, Use::coefficient);
    return model::absorption_of(read_spectrum(*value, Use::reflectance),
                                fields.at("at_distance").number({1e-9, any_size.highest}));
}

void check_companion(const Fields& fields, const std::string& key, const std::string& companion) {
    if (fields.find(key) == nullptr || fields.find(companion) != nullptr) return;
    fields.fail({key}, '"' + key + "\" does nothing without \"" + companion + '"');
}

}  // namespace

Words with_interior_keys(Words keys) {
    keys.insert(keys.end(), {"absorption", "transmittance", "at_distance", "scattering",
                             "anisotropy", "priority"});
    return keys;
}

void read_interior(const Fields& fields, model::Material& material, Context& context) {
    if (const Value* priority = fields.find("priority")) {
        material.priority = priority->integer({-1000, 1000});
    }
    check_companion(fields, "at_distance", "transmittance");
    check_companion(fields, "anisotropy", "scattering");
    const Value* scattering = fields.find("scattering");
    if (scattering == nullptr && fields.find_one_of({"absorption", "transmittance"}) == nullptr) {
        if (!holds_alternative<model::Invisible>(material.kind)) return;
        fields.fail({}, R"(a medium needs "scattering", "absorption" or "transmittance")");
    }
    model::Medium medium{.absorption = read_absorption(fields),
                         .anisotropy = fields.number("anisotropy", {-0.999, 0.999}, 0),
                         .where = fields.where()};
    if (scattering != nullptr) medium.scattering = read_spectrum(*scattering, Use::coefficient);
    if (const Value* density = fields.find("density")) {
        medium.grid = std::make_shared<const model::DensityGrid>(read_density(*density));
    }
    material.interior = append(context.scene.media, std::move(medium));
}

}  // namespace balmer::import::scene_file
