#include "textures.hpp"

#include <cmath>

#include "balmer/spectrum/cie.hpp"

#include "values.hpp"

namespace balmer::import::mitsuba {
namespace {

using model::Input;

// Every surface's v is one minus Mitsuba's, as its pictures start at the top and ours at the
// bottom.

/// From a surface's coordinates to Mitsuba's for a texture, and then through `after`.
UvMapping read_mapping(Plugin& plugin, const Transformd& after) {
    constexpr Transformd v_reversed{{1, 0, 0}, {0, -1, 0}, {0, 0, 1}, {0, 1, 0}};
    const Property* property = plugin.find("to_uv");
    const Transformd to_uv =
        property != nullptr ? property->as<Transformd>("a <transform>") : Transformd{};
    const Transformd whole = after * to_uv * v_reversed;
    return {cast<float>(Vec2d{whole.x.x, whole.y.y}),
            cast<float>(Vec2d{whole.origin.x, whole.origin.y}),
            cast<float>(Vec2d{whole.y.x, whole.x.y})};
}

Input bitmap(Plugin& plugin, Role /*role*/, Textures& textures) {
    constexpr Word<bool> interpolates[] = {
        {"bilinear", true}, {"nearest", false}, {"trilinear", true}, {"ewa", true}};
    constexpr Word<Wrap> wraps[] = {
        {"repeat", Wrap::repeat}, {"clamp", Wrap::clamp}, {"mirror", Wrap::mirror}};
    model::ImageTexture texture{read_image_file(plugin, textures.context())};
    if (plugin.boolean("raw", false)) texture.file.encoding = {1};
    texture.mapping = read_mapping(plugin, translation({0, 1, 0}) * scaling({1, -1, 1}));
    texture.wrap = plugin.word("wrap_mode", "repeat", wraps);
    texture.interpolate = plugin.word("filter_type", "bilinear", interpolates);
    plugin.ignore({"accel", "format", "max_anisotropy"});
    return textures.add(std::move(texture), plugin.where);
}

Input checkerboard(Plugin& plugin, Role role, Textures& textures) {
    return textures.add(model::CheckerTexture{textures.input(plugin, "color0", role, 0.4),
                                              textures.input(plugin, "color1", role, 0.2),
                                              read_mapping(plugin, scaling({2, 2, 1}))},
                        plugin.where);
}

/// "wavelength_min" and "wavelength_max".
Vec2d read_band(Plugin& plugin) {
    const Vec2d band{plugin.number("wavelength_min", 360, positive),
                     plugin.number("wavelength_max", 830, positive)};
    if (band.x >= band.y) throw InputError(plugin.where, "the range of wavelengths is empty");
    return band;
}

Input uniform(Plugin& plugin, Role /*role*/, Textures& /*textures*/) {
    plugin.require("value");
    const double value = plugin.number("value", 0);
    const auto [from, to] = read_band(plugin);
    if (from <= 360 && to >= 830) return model::constant_input(value);
    return model::Spectrum{model::TableSpectrum{{{from, value}, {to, value}}, true}};
}

std::vector<double> read_list(Plugin& plugin, std::string_view name) {
    const Property& list = plugin.require(name);
    std::vector<double> numbers = numbers_in(list.as<std::string>("a <string>"), list.where);
    if (numbers.size() < 2) list.fail("takes two numbers or more");
    return numbers;
}

Input table(Plugin& plugin, Role /*role*/, Textures& /*textures*/) {
    const std::vector<double> values = read_list(plugin, "values");
    std::vector<double> wavelengths;
    if (plugin.kind == "irregular") {
        wavelengths = read_list(plugin, "wavelengths");
    } else {
        const auto [from, to] = read_band(plugin);
        const auto steps = static_cast<double>(values.size() - 1);
        for (std::size_t i = 0; i < values.size(); ++i)
            wavelengths.push_back(mix(from, to, static_cast<double>(i) / steps));
    }
    if (wavelengths.size() != values.size())
        plugin.require("values").fail("takes one number for each wavelength");
    std::vector<double> pairs;
    for (std::size_t i = 0; i < values.size(); ++i)
        pairs.insert(pairs.end(), {wavelengths[i], values[i]});
    return model::Spectrum{spectrum_of_pairs(pairs, plugin.where)};
}

/// In W/(m² sr nm).
Input blackbody(Plugin& plugin, Role /*role*/, Textures& /*textures*/) {
    // Wien's second law.
    constexpr double peak_per_kelvin_to_the_fifth = 4.09567e-15;
    plugin.require("temperature");
    const double kelvin = plugin.number("temperature", 0, {100, 1e6, "from 100 to 1e6 kelvin"});
    const model::Spectrum shape = model::BlackbodySpectrum{kelvin};
    const Vec2d band = read_band(plugin);
    return model::Spectrum{tabulated([&](double nm) {
        if (nm < band.x || nm > band.y) return 0.0;
        return model::value_at(shape, nm) * peak_per_kelvin_to_the_fifth * std::pow(kelvin, 5);
    })};
}

Input srgb(Plugin& plugin, Role role, Textures& textures) {
    plugin.ignore({"unbounded"});
    return textures.input(plugin.require("color"), role);
}

constexpr Word<Input (*)(Plugin&, Role, Textures&)> texture_kinds[] = {
    {"bitmap", bitmap},       {"checkerboard", checkerboard}, {"uniform", uniform},
    {"regular", table},       {"irregular", table},           {"srgb", srgb},
    {"blackbody", blackbody}, {"mesh_attribute", nullptr},    {"volume", nullptr},
    {"d65", nullptr},
};

model::Spectrum spectrum_of_colour(const Property& property, Vec3d rgb, Role role) {
    for (const double channel : {rgb.x, rgb.y, rgb.z})
        property.checked(channel, role == Role::reflectance ? zero_to_one : not_negative);
    if (role == Role::number) return model::ConstantSpectrum{xyz_from_rec709.vector(rgb).y};
    if (rgb.x == rgb.y && rgb.y == rgb.z) return model::ConstantSpectrum{rgb.x};
    return role == Role::reflectance ? model::rgb_reflectance(rgb) : model::rgb_unbounded(rgb);
}

}  // namespace

Input Textures::input(const Property& property, Role role) {
    if (const auto* rgb = property.get_if<Rgb>())
        return spectrum_of_colour(property, rgb->value, role);
    const auto* number = property.get_if<double>();
    Plugin* texture = property.plugin("texture");
    Input result = number != nullptr ? model::constant_input(*number)
                   : texture != nullptr
                       ? of(*texture, role)
                       : property.as<model::Spectrum>("a <float>, <rgb>, <spectrum> or <texture>");
    if (const auto* constant = get_if<model::Spectrum>(&result)) {
        const model::ValueRange values = model::value_range(*constant);
        property.checked(values.lowest, not_negative);
        property.checked(values.highest, role == Role::reflectance ? zero_to_one : not_negative);
    }
    return result;
}

Input Textures::input(Plugin& plugin, std::string_view name, Role role, double fallback) {
    const Property* property = plugin.find(name);
    return property != nullptr ? input(*property, role) : model::constant_input(fallback);
}

Input Textures::of(Plugin& texture, Role role) {
    // Each level can double the work.
    constexpr int deepest = 5;
    const Nesting nesting(depth_, deepest, "texture", texture.where);
    return build(texture_kinds, "texture", texture, role, *this);
}

model::Spectrum Textures::spectrum(const Property& property, Role role) {
    const Input value = input(property, role);
    if (const auto* constant = get_if<model::Spectrum>(&value)) return *constant;
    refuse(property.where, "a texture for \"" + property.name + '"');
}

Input Textures::scaled(const Input& input, double factor, const SourceLocation& where) {
    if (factor == 1) return input;
    if (const auto value = constant_value(input)) return model::constant_input(*value * factor);
    if (const auto* constant = get_if<model::Spectrum>(&input)) {
        return model::Spectrum{
            tabulated([&](double nm) { return model::value_at(*constant, nm) * factor; })};
    }
    return add(model::ProductTexture{input, model::constant_input(factor)}, where);
}

model::ImageFile read_image_file(Plugin& plugin, Context& context) {
    const Property& name = plugin.require("filename");
    return {context.find(name.as<std::string>("a <string>"), name.where).path, model::Encoding{},
            name.where};
}

}  // namespace balmer::import::mitsuba
