#include "emitters.hpp"

#include <numbers>

#include "balmer/image/image.hpp"
#include "balmer/model/placing.hpp"
#include "balmer/spectrum/cie.hpp"

#include "sensor.hpp"

namespace balmer::import::mitsuba {
namespace {

using model::Unit;

/// Mitsuba gives Y = 1 to a spectrum that is 1 from 360 to 830 nm, by this integral of its
/// observer.
constexpr double observer_area_nm = 106.7502594;

struct Glow {
    model::Emission emission;
    model::TextureId pattern;
};

/// A number, a colour or a texture multiplies D65, and a spectrum stands for itself.
Glow glow_of(const Property* property, Unit unit, const SourceLocation& where, Textures& textures) {
    const model::Emission white = coloured_emission({1, 1, 1}, 1, unit, where);
    if (property == nullptr) return {white};
    if (const auto* number = property->get_if<double>()) {
        return {{white.spectrum, unit, property->checked(*number, not_negative), where}};
    }
    if (const auto* colour = property->get_if<Rgb>()) {
        const Vec3d rgb = colour->value;
        property->checked(std::min({rgb.x, rgb.y, rgb.z}), not_negative);
        return {coloured_emission(rgb, 1, unit, where)};
    }
    const model::Input input = textures.input(*property, Role::unbounded);
    if (const auto* pattern = get_if<model::TextureId>(&input)) return {white, *pattern};
    const auto& spectrum = get<model::Spectrum>(input);
    if (holds_alternative<model::RgbSpectrum>(spectrum)) {
        return glow_of(property->plugin("texture")->find("color"), unit, where, textures);
    }
    const double luminance =
        model::luminous_flux_lumens(spectrum) / lumens_per_watt / observer_area_nm;
    return {{spectrum, unit, luminance, where}};
}

Glow read_glow(Plugin& plugin, std::string_view name, Unit unit, Textures& textures) {
    const Property* property = plugin.find(name);
    Plugin* d65 = property != nullptr ? property->plugin("texture") : nullptr;
    if (d65 == nullptr || d65->kind != "d65")
        return glow_of(property, unit, plugin.where, textures);

    Plugin* nested = d65->child("texture");
    if (nested != nullptr && nested->kind != "bitmap" && nested->kind != "checkerboard")
        refuse(nested->where, "a spectrum inside \"d65\"");
    const Property inner{"texture", nested, d65->where};
    Glow glow =
        glow_of(nested != nullptr ? &inner : d65->find("color"), unit, plugin.where, textures);
    glow.emission.amount *= d65->number("scale", 1, not_negative);
    d65->check_all_used();
    return glow;
}

model::Emission read_emission(Plugin& plugin, std::string_view name, Unit unit,
                              Textures& textures) {
    const Glow glow = read_glow(plugin, name, unit, textures);
    if (glow.pattern) plugin.require(name).fail("cannot be a texture");
    return glow.emission;
}

using MaybeLight = std::optional<model::Light>;

template <class Kind>
MaybeLight unless_black(Kind kind, const Transformd& world_from_light) {
    if (kind.emission.amount == 0) return std::nullopt;
    return model::Light{std::move(kind), model::Motion::fixed(world_from_light)};
}

Transformd read_rigid(Plugin& plugin) {
    const Transformd transform = plugin.to_world();
    refuse_stretch(transform, plugin.kind, plugin.where_is("to_world"));
    return transform;
}

MaybeLight point(Plugin& plugin, Textures& textures) {
    return unless_black(
        model::PointLight{read_emission(plugin, "intensity", Unit::candela, textures)},
        translation(plugin.point("position", plugin.to_world().origin)));
}

/// Mitsuba's fade is linear in the angle. Ours is narrowed until it passes the same flux.
MaybeLight spot(Plugin& plugin, Textures& textures) {
    if (const Property* texture = plugin.find("texture")) refuse(texture->where, "a textured spot");
    const double cutoff = plugin.number("cutoff_angle", 20, {1e-3, 180, "from 0.001 to 180"});
    const double beam = std::min(plugin.number("beam_width", cutoff * 3 / 4, not_negative), cutoff);
    model::SpotLight light{read_emission(plugin, "intensity", Unit::candela, textures), beam,
                           cutoff};
    if (const double fade = radians(cutoff - beam); fade > 1e-3) {
        const double mean_cosine = (std::sin(radians(cutoff)) - std::sin(radians(beam))) / fade;
        const double outer_cosine = std::max(2 * mean_cosine - std::cos(radians(beam)), -1.0);
        light.outer_degrees = in_degrees(std::acos(outer_cosine));
    }
    return unless_black(std::move(light), read_rigid(plugin));
}

MaybeLight directional(Plugin& plugin, Textures& textures) {
    const Vec3d direction = plugin.point("direction", plugin.to_world().z);
    if (!(length(direction) > 0)) plugin.require("direction").fail("cannot be zero");

    return unless_black(
        model::DistantLight{read_emission(plugin, "irradiance", Unit::lux, textures)},
        model::aimed(normalize(-direction)));
}

MaybeLight constant(Plugin& plugin, Textures& textures) {
    plugin.ignore({"to_world"});
    return unless_black(
        model::UniformEnvironment{read_emission(plugin, "radiance", Unit::luminance, textures)},
        {});
}

MaybeLight environment_map(Plugin& plugin, Textures& textures) {
    // The top of Mitsuba's picture is +y, and its middle is +z.
    constexpr Transformd axes{{0, 0, 1}, {1, 0, 0}, {0, 1, 0}};
    model::ImageEnvironment sky{read_image_file(plugin, textures.context())};
    sky.amount = plugin.number("scale", 1, not_negative);
    plugin.ignore({"mis_compensation"});
    const Transformd world_from_light = read_rigid(plugin) * axes;
    if (sky.amount == 0) return std::nullopt;
    return model::Light{std::move(sky), model::Motion::fixed(world_from_light)};
}

MaybeLight projector(Plugin& plugin, Textures& textures) {
    const Glow glow = read_glow(plugin, "irradiance", Unit::candela, textures);
    const auto& all = textures.context().scene.textures;
    const auto* slide =
        glow.pattern ? get_if<model::ImageTexture>(&all[glow.pattern.index].kind) : nullptr;
    if (slide == nullptr) refuse(plugin.where, "a projector without a bitmap");
    if (slide->mapping({0, 0}) != Vec2f{0, 0} || slide->mapping({1, 1}) != Vec2f{1, 1})
        refuse(plugin.where, "a projector's bitmap with \"to_uv\"");
    std::error_code ignored;
    const bool is_there = std::filesystem::exists(slide->file.path, ignored);
    const Vec2i size = is_there ? image::read_image(slide->file.path).size : Vec2i{1, 1};
    const Vec2d half = read_half_extent(plugin, size);

    model::ProjectorLight light{glow.emission, slide->file};
    light.fov_degrees = in_degrees(2 * std::atan(std::min(half.x, half.y)));
    light.is_even = true;
    light.emission.amount *= std::numbers::pi * plugin.number("scale", 1, not_negative);
    return unless_black(std::move(light), read_rigid(plugin) * x_to_the_right);
}

constexpr Word<MaybeLight (*)(Plugin&, Textures&)> emitter_kinds[] = {
    {"point", point},
    {"spot", spot},
    {"constant", constant},
    {"directional", directional},
    {"projector", projector},
    {"envmap", environment_map},
    {"sunsky", nullptr},
    {"timed_sunsky", nullptr},
    {"directionalarea", nullptr},
};

Glow area(Plugin& plugin, Textures& textures) {
    return read_glow(plugin, "radiance", Unit::luminance, textures);
}

}  // namespace

std::optional<model::Emissive> read_area_emitter(Plugin& plugin, Textures& textures) {
    constexpr Word<Glow (*)(Plugin&, Textures&)> kinds[] = {{"area", area},
                                                            {"directionalarea", nullptr}};
    plugin.ignore({"sampling_weight"});
    Glow glow = build(kinds, "emitter on a shape", plugin, textures);
    if (glow.emission.amount == 0) return std::nullopt;
    return model::Emissive{.emission = std::move(glow.emission), .pattern = glow.pattern};
}

MaybeLight read_emitter(Plugin& plugin, Textures& textures, Media& media) {
    plugin.ignore({"sampling_weight"});
    const model::MediumId medium = media.get(plugin.child("medium"));
    MaybeLight light = build(emitter_kinds, "emitter", plugin, textures);
    if (light) {
        light->where = plugin.where;
        light->medium = medium;
    }
    return light;
}

}  // namespace balmer::import::mitsuba
