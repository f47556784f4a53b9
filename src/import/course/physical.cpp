#include "physical.hpp"

#include "balmer/math/frame.hpp"
#include "balmer/spectrum/cie.hpp"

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

model::Emission emission_of(Vec3f colour, model::Unit unit, double scale,
                            const SourceLocation& where) {
    const Vec3d rgb = cast<double>(colour);
    return {model::rgb_unbounded(rgb / max_component(rgb)), unit,
            xyz_from_rec709.vector(rgb).y * scale, where};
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
        emission_of(light.colour, light.position ? model::Unit::candela : model::Unit::lux,
                    std::numbers::pi, where);
    const Framed frame = Framed::about(light.position ? light.direction : -light.direction);
    model::Light physical{.kind = model::DistantLight{emission},
                          .world_from_light = model::Motion::fixed(
                              {frame.x, frame.y, frame.z, light.position.value_or(Vec3d{})}),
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
    scene.lights.push_back(
        {.kind = model::UniformEnvironment{emission_of(colour, model::Unit::luminance, 1, where)},
         .where = where});
}

}  // namespace balmer::import::course
