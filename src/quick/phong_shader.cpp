#include "phong_shader.hpp"

#include "balmer/sampling/warps.hpp"

namespace balmer::quick {
namespace {

Spectrum in_lanes(Vec3f colour) { return Spectrum(Spectrum::Lanes{colour.x, colour.y, colour.z}); }

}  // namespace

PhongShader::PhongShader(const PreparedScene& prepared)
    : materials_(prepared.authored_materials()),
      ambient_(in_lanes(prepared.phong()->ambient)),
      background_(in_lanes(prepared.phong()->background)) {
    for (const model::PhongMaterial& material : prepared.phong()->materials) {
        finishes_.push_back({.ambient = in_lanes(material.ambient),
                             .diffuse = in_lanes(material.diffuse),
                             .highlight = in_lanes(material.specular),
                             .mirrored = in_lanes(material.specular),
                             .refracted = in_lanes(material.transmission),
                             .exponent = material.specular == Vec3f{} ? 0 : material.exponent,
                             .eta = material.ior,
                             .model = Finish::Highlight::phong});
    }
    for (const model::PhongLight& light : prepared.phong()->lights) {
        Lamp& lamp = lamps_.emplace_back(
            in_lanes(light.colour), std::nullopt, cast<float>(light.direction),
            cap_height_of_degrees(light.inner_degrees), cap_height_of_degrees(light.outer_degrees));
        if (light.position) lamp.position = cast<float>(*light.position - prepared.world_origin());
    }
}

Finish PhongShader::finish_at(const Spot& spot) const {
    Finish finish = finishes_[materials_[spot.object.index].index];
    if (!spot.is_front()) finish.eta = 1 / finish.eta;
    return finish;
}

Maybe<Incidence> PhongShader::Lamp::at(Vec3f point) const {
    if (!position) return Incidence{-direction, std::nullopt, colour};
    const Vec3f offset = *position - point;
    if (!std::isnormal(length_squared(offset))) return std::nullopt;
    const Vec3f towards = normalize(offset);
    float strength = 1 / length_squared(offset);
    if (inner_cap < 2) {
        const float cap = length_squared(towards + direction) / 2;
        if (cap >= outer_cap) return std::nullopt;
        if (cap > inner_cap) strength *= (outer_cap - cap) / (outer_cap - inner_cap);
    }
    // Stopping short lets a light lie exactly on a ceiling.
    return Incidence{towards, *position - offset * (16 * relative_error), colour * strength};
}

void PhongShader::add_lights(const Spot& spot, float /*u*/, std::vector<Incidence>& lights) const {
    for (const Lamp& lamp : lamps_) {
        if (const Maybe<Incidence> light = lamp.at(spot.point.position)) lights.push_back(*light);
    }
}

Vec3f PhongShader::plain_colour(const Spot& spot) const {
    const Finish& finish = finishes_[materials_[spot.object.index].index];
    Spectrum colour = finish.ambient * ambient_;
    for (const Lamp& lamp : lamps_) {
        if (const Maybe<Incidence> light = lamp.at(spot.point.position))
            colour += light->irradiance * finish.shade(spot.normal(), spot.wo, light->direction);
    }
    return pixel_of(colour);
}

}  // namespace balmer::quick
