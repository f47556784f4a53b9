#include "sky.hpp"

#include <fmt/core.h>

#include "balmer/model/daylight.hpp"

#include "spectra.hpp"
#include "sun.hpp"

namespace balmer::import::scene_file {
namespace {

model::Site read_site(const Fields& fields, bool needs_sun) {
    model::Site site;
    if (needs_sun || has_sun_position(fields)) site.sun = read_sun_position(fields);
    if (const Value* ground = fields.find("ground")) {
        site.ground = read_spectrum(*ground, Use::reflectance);
    }
    return site;
}

// Far above any weather, and below the codes that weather files use for a missing value.
constexpr Range any_daylight_lux{0, 300000};
constexpr Range any_daylight_watts{0, 3000};
constexpr Range any_water_cm{0, 10};

model::Sky read_cie_number(const Fields& fields, int number) {
    const double sun_lux = fields.number("sun_lux", any_daylight_lux, 0);
    return model::cie_sky(number, read_emission(fields, {"lux", "luminance"}), sun_lux,
                          read_site(fields, sun_lux > 0 || model::cie_sky_follows_sun(number)));
}

model::Sky read_overcast(const Fields& fields) {
    return read_cie_number(fields, model::cie_overcast);
}

model::Sky read_general(const Fields& fields) {
    return read_cie_number(fields, fields.at("number").integer({1, model::cie_overcast}));
}

model::Sky read_perez(const Fields& fields) {
    const Value& diffuse = fields.one_of({"diffuse_irradiance", "lux"});
    const Value& direct = fields.one_of({"direct_irradiance", "sun_lux"});
    const bool is_in_lux = diffuse.key == "lux";
    if (is_in_lux != (direct.key == "sun_lux")) {
        fields.fail({direct.key, diffuse.key},
                    "give \"diffuse_irradiance\" with \"direct_irradiance\", or \"lux\" with "
                    "\"sun_lux\"");
    }
    const Range range = is_in_lux ? any_daylight_lux : any_daylight_watts;
    model::Weather weather{diffuse.number(range), direct.number(range), is_in_lux};
    weather.water_cm = fields.number("water", any_water_cm, weather.water_cm);
    model::Sky sky = model::perez_sky(weather, read_site(fields, true));
    if (const Value* spectrum = fields.find("spectrum")) {
        sky.dome.spectrum = read_spectrum(*spectrum, Use::emission);
    }
    return sky;
}

model::Sky read_physical(const Fields& fields) {
    const model::Atmosphere usual;
    return model::physical_sky({fields.number("aerosol", {0, 3}, usual.aerosol_depth),
                                fields.number("angstrom", {0, 2.5}, usual.angstrom_exponent),
                                fields.number("ozone", {50, 800}, usual.ozone_dobson),
                                fields.number("water", any_water_cm, usual.water_cm),
                                fields.number("elevation", {-500, 9000}, usual.elevation_metres)},
                               read_site(fields, true));
}

std::vector<Type<model::Sky(const Fields&)>> sky_models() {
    return {{"overcast", {"spectrum", "lux", "luminance"}, read_overcast},
            {"cie", {"number", "spectrum", "lux", "luminance", "sun_lux"}, read_general},
            {"perez",
             {"diffuse_irradiance", "direct_irradiance", "lux", "sun_lux", "water", "spectrum"},
             read_perez},
            {"physical", {"aerosol", "angstrom", "ozone", "water", "elevation"}, read_physical}};
}

/// Says what was understood of the sun, for reports, and warns of what a slip in its time hides.
void note_sun(const Fields& fields, model::Sky& sky, Context& context) {
    if (!has_sun_position(fields)) return;
    const model::SunPosition sun = read_sun_position(fields);
    sky.name += fmt::format(", sun at altitude {:.2f}° and azimuth {:.2f}°", sun.altitude_degrees,
                            sun.azimuth_degrees);
    if (sun.altitude_degrees > 0) return;
    context.warn(fields.where(),
                 fmt::format("the sun is {:.1f}° below the horizon, so it gives no direct light",
                             std::abs(sun.altitude_degrees)));
}

}  // namespace

Words sky_keys() {
    Words keys = with_sun_keys(keys_of(sky_models()));
    keys.insert(keys.end(), {"model", "ground", "north", "sun"});
    return keys;
}

model::Light read_sky(const Fields& fields, Context& context) {
    const auto models = sky_models();
    const auto& chosen = row_named(fields.at("model"), "sky model", models);
    for (const std::string_view key : keys_of(models)) {
        if (fields.find(key) != nullptr && !std::ranges::contains(chosen.keys, key)) {
            fields.fail({key, "model"},
                        fmt::format("the \"{}\" sky takes no \"{}\"", chosen.name, key));
        }
    }
    model::Sky sky = chosen.read(fields);
    sky.dome.where = sky.sun.where = fields.where();
    note_sun(fields, sky, context);
    if (!fields.boolean("sun", true)) sky.sun.amount = 0;
    const double north = fields.number("north", {-360, 360}, 0);
    return {std::move(sky),
            model::Motion::fixed(context.upright * rotation({0, 0, 1}, -radians(north)))};
}

}  // namespace balmer::import::scene_file
