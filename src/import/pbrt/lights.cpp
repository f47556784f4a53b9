#include "lights.hpp"

#include <numbers>

#include "balmer/model/placing.hpp"

#include "spectra.hpp"

namespace balmer::import::pbrt {
namespace {

using model::Unit;
using MaybeLight = std::optional<model::Light>;

constexpr double half_turn = std::numbers::pi;

model::Spectrum white_of(const model::RgbSpace* space) {
    const model::RgbSpectrum flat = model::rgb_unbounded({1, 1, 1});
    return space != nullptr ? space->emission(flat) : flat;
}

/// Multiplies a colour's spectrum by the illuminant of its space, and its amount by its own Y.
void light_colour(model::Emission& emission, const Parameter& colour) {
    if (colour.space == nullptr) {
        emission.amount *= xyz_from_rec709.vector(colour.only_triple()).y;
        return;
    }
    emission.spectrum = colour.space->emission(get<model::RgbSpectrum>(emission.spectrum));
    emission.amount *= model::luminous_flux_lumens(emission.spectrum) /
                       model::luminous_flux_lumens(white_of(colour.space));
}

/// pbrt brings every spectrum to a Y of "scale", except that a colour keeps its own Y too.
model::Emission read_emission(Statement& statement, std::string_view name, Unit unit,
                              Context& context) {
    model::Emission emission{.unit = unit,
                             .amount = statement.number("scale", 1, not_negative),
                             .where = statement.where};
    const Parameter* parameter = find_spectrum(statement, name);
    if (parameter == nullptr) {
        emission.spectrum = white_of(statement.space);
        return emission;
    }
    emission.spectrum = read_spectrum(*parameter, Role::unbounded, context);
    if (parameter->type == Type::rgb) {
        light_colour(emission, *parameter);
    } else if (parameter->type == Type::spectrum) {
        check_values(emission.spectrum, *parameter, not_negative);
        if (!(model::luminous_flux_lumens(emission.spectrum) > 0)) {
            parameter->fail("has no visible light, so it cannot be brought to a luminance");
        }
    }
    return emission;
}

/// "power" or "illuminance", which pbrt ignores unless it is positive.
std::optional<double> read_target(Statement& statement, std::string_view name) {
    const double value = statement.number(name, 0);
    return value > 0 ? std::optional(value) : std::nullopt;
}

template <class Kind>
MaybeLight unless_black(Kind kind, const Transformd& world_from_light, const Statement& statement) {
    if (kind.emission.amount == 0) return std::nullopt;
    return model::Light{std::move(kind), model::Motion::fixed(world_from_light), statement.where};
}

/// At "from", with z towards "to" or, if `sign` is negative, away from it.
Transformd read_aim(Statement& statement, const Transformd& transform, double sign) {
    const Vec3d from = statement.point("from", {});
    const Vec3d axis = transform.vector(statement.point("to", {0, 0, 1}) - from) * sign;
    if (!(length(axis) > 0)) {
        throw InputError(statement.where, R"("from" and "to" are the same point)");
    }
    return model::aimed(normalize(axis), transform.point(from));
}

MaybeLight point(Statement& statement, const Transformd& transform, Context& context) {
    model::PointLight light{read_emission(statement, "I", Unit::candela, context)};
    if (const auto power = read_target(statement, "power")) {
        light.emission.amount *= *power / (4 * half_turn);
    }
    const Vec3d position = transform.point(statement.point("from", {}));
    return unless_black(std::move(light), translation(position), statement);
}

MaybeLight spot(Statement& statement, const Transformd& transform, Context& context) {
    refuse_stretch(transform, statement.kind, statement.where);
    model::SpotLight light{read_emission(statement, "I", Unit::candela, context)};
    light.outer_degrees = statement.number("coneangle", 30, {1e-4, 180, "from 0.0001 to 180"});
    // pbrt takes the cosine of the difference, which loses its sign.
    const double fade = statement.number("conedeltaangle", 5, not_negative);
    light.inner_degrees = std::min(std::abs(light.outer_degrees - fade), light.outer_degrees);
    if (const auto power = read_target(statement, "power")) {
        const double cosines =
            std::cos(radians(light.inner_degrees)) + std::cos(radians(light.outer_degrees));
        light.emission.amount *= *power / (half_turn * (2 - cosines));
    }
    return unless_black(std::move(light), read_aim(statement, transform, 1), statement);
}

/// pbrt reads the integer pictures of lights as sRGB, whatever they stand for.
model::ImageFile read_picture(Statement& statement, Context& context) {
    const Parameter& name = statement.require("filename", Type::string);
    return {context.find_asset(name.only_string(), name.where).path, model::Encoding{}, name.where};
}

/// For a light whose flux depends on its picture.
void apply_power(model::Emission& emission, Statement& statement) {
    if (const auto power = read_target(statement, "power")) {
        emission.unit = Unit::lumens;
        emission.amount *= *power;
    }
}

MaybeLight goniometric(Statement& statement, const Transformd& transform, Context& context) {
    constexpr Transformd y_as_zenith{{1, 0, 0}, {0, 0, 1}, {0, 1, 0}};
    refuse_stretch(transform, statement.kind, statement.where);
    model::GoniometricLight light{read_emission(statement, "I", Unit::candela, context),
                                  read_picture(statement, context)};
    apply_power(light.emission, statement);
    return unless_black(std::move(light), transform * y_as_zenith, statement);
}

MaybeLight projection(Statement& statement, const Transformd& transform, Context& context) {
    refuse_stretch(transform, statement.kind, statement.where);
    const double scale = statement.number("scale", 1, not_negative);
    model::ProjectorLight light{{white_of(nullptr), Unit::candela, scale, statement.where},
                                read_picture(statement, context),
                                statement.number("fov", 90, fields_of_view)};
    apply_power(light.emission, statement);
    return unless_black(std::move(light), transform, statement);
}

MaybeLight distant(Statement& statement, const Transformd& transform, Context& context) {
    model::DistantLight light{read_emission(statement, "L", Unit::lux, context)};
    light.emission.amount *= read_target(statement, "illuminance").value_or(1);
    return unless_black(std::move(light), read_aim(statement, transform, -1), statement);
}

MaybeLight image_environment(Statement& statement, const Transformd& transform, Context& context) {
    if (const Parameter* spectrum = find_spectrum(statement, "L")) {
        spectrum->fail("cannot be given together with \"filename\"");
    }
    refuse_stretch(transform, statement.kind, statement.where);
    model::ImageEnvironment light{read_picture(statement, context),
                                  model::SphereLayout::equal_area};
    light.amount = statement.number("scale", 1, not_negative);
    if (const auto illuminance = read_target(statement, "illuminance")) {
        // pbrt measures the picture with half of each texel's solid angle, so it gives double.
        light.unit = Unit::lux;
        light.amount *= 2 * *illuminance;
    }
    if (light.amount == 0) return std::nullopt;
    return model::Light{std::move(light), model::Motion::fixed(transform), statement.where};
}

MaybeLight infinite(Statement& statement, const Transformd& transform, Context& context) {
    if (const Parameter* portal = statement.find("portal", {Type::point3})) {
        context.warn(portal->where, "the portal is ignored: the sky shines through every opening");
    }
    if (!statement.string("filename", "").empty()) {
        return image_environment(statement, transform, context);
    }
    model::UniformEnvironment light{read_emission(statement, "L", Unit::luminance, context)};
    if (const auto illuminance = read_target(statement, "illuminance")) {
        light.emission.amount *= *illuminance / half_turn;
    }
    return unless_black(std::move(light), {}, statement);
}

constexpr Word<MaybeLight (*)(Statement&, const Transformd&, Context&)> light_kinds[] = {
    {"point", point},
    {"spot", spot},
    {"distant", distant},
    {"infinite", infinite},
    {"goniometric", goniometric},
    {"projection", projection},
};

AreaLight diffuse(Statement& statement, Context& context) {
    if (!statement.string("filename", "").empty()) {
        refuse(statement.where_is("filename"), "an area light that shows a picture");
    }
    AreaLight light;
    light.emissive.emission = read_emission(statement, "L", Unit::luminance, context);
    light.emissive.two_sided = statement.boolean("twosided", false);
    light.power = read_target(statement, "power");
    return light;
}

constexpr Word<AreaLight (*)(Statement&, Context&)> area_kinds[] = {{"diffuse", diffuse}};

}  // namespace

MaybeLight read_light(Statement& statement, const Transformd& world_from_light, Context& context) {
    return build(light_kinds, "light", statement, world_from_light, context);
}

AreaLight read_area_light(Statement& statement, Context& context) {
    return build(area_kinds, "area light", statement, context);
}

}  // namespace balmer::import::pbrt
