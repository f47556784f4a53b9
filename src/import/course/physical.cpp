#include "physical.hpp"

#include "balmer/import/checks.hpp"
#include "balmer/model/placing.hpp"

namespace balmer::import::course {
namespace {

model::Input tint_of(Vec3f colour, double scale) {
    return model::Spectrum(model::rgb_reflectance(min(cast<double>(colour) * scale, {1, 1, 1})));
}

model::Material clear_material(Vec3f colour, double scale, double ior) {
    if (ior == 1) return {.kind = model::Pane{model::ConstantSpectrum{1}, tint_of(colour, scale)}};
    if (ior < 1) return {.kind = model::Glass{model::ConstantSpectrum{ior}}};
    return {.kind = model::Principled{.base_colour = tint_of(colour, scale),
                                      .roughness = model::constant_input(0),
                                      .ior = model::constant_input(ior),
                                      .transmission = model::constant_input(1)}};
}

}  // namespace

model::MaterialId add_physical(const model::PhongMaterial& material, const SourceLocation& where,
                               model::Scene& scene) {
    const double matte = max_component(material.diffuse);
    const double mirror = max_component(material.specular);
    const double clear = max_component(material.transmission);
    // Each part covers a share of the surface. Together they can return no more than all the light.
    const double albedo = std::min(matte + mirror + clear, 1.0);

    model::MaterialId whole;
    double covered = 0;
    const auto add = [&](double share, model::Material part) {
        part.where = where;
        const model::MaterialId id = append(scene.materials, std::move(part));
        covered += share;
        if (!whole) return void(whole = id);
        const model::Mix mix = model::mix_of(scene.materials, whole, id,
                                             model::constant_input(share / covered), where);
        whole = append(scene.materials, {.kind = mix, .where = where});
    };
    if (matte > 0) add(matte, {.kind = model::Diffuse{tint_of(material.diffuse, albedo / matte)}});
    if (mirror > 0)
        add(mirror, {.kind = model::Mirror{tint_of(material.specular, albedo / mirror)}});
    if (clear > 0) add(clear, clear_material(material.transmission, albedo / clear, material.ior));
    if (!whole) add(1, {.kind = model::Diffuse{model::constant_input(0)}});
    return whole;
}

void add_physical(const model::PhongLight& light, const SourceLocation& where,
                  model::Scene& scene) {
    if (light.colour == Vec3f{}) return;
    // Phong's diffuse term has no 1/π.
    const model::Emission emission =
        coloured_emission(cast<double>(light.colour), std::numbers::pi,
                          light.position ? model::Unit::candela : model::Unit::lux, where);
    const Transformd pose = light.position ? model::aimed(light.direction, *light.position)
                                           : model::aimed(-light.direction);
    model::Light physical{.kind = model::DistantLight{emission},
                          .world_from_light = model::Motion::fixed(pose),
                          .where = where};
    if (light.position && light.inner_degrees < 180) {
        if (light.outer_degrees == 0) return;
        physical.kind = model::SpotLight{emission, light.inner_degrees, light.outer_degrees};
    } else if (light.position) {
        physical.kind = model::PointLight{emission};
    }
    scene.lights.push_back(std::move(physical));
}

void add_sky(const model::PhongScene& phong, const SourceLocation& where, model::Scene& scene) {
    const bool is_dark = phong.background == Vec3f{} && scene.lights.empty();
    const Vec3f colour = is_dark ? phong.ambient : phong.background;
    if (colour == Vec3f{}) return;
    scene.lights.push_back({.kind = model::UniformEnvironment{coloured_emission(
                                cast<double>(colour), 1, model::Unit::luminance, where)},
                            .where = where});
}

}  // namespace balmer::import::course
