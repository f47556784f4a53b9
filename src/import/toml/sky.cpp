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

model::Sky read_cie_number(const Fields& fields, int number) {
    return model::cie_sky(number, read_emission(fields, {"lux", "luminance"}),
                          read_site(fields, model::cie_sky_follows_sun(number)));
}

model::Sky read_overcast(const Fields& fields) {
    return read_cie_number(fields, model::cie_overcast);
}

model::Sky read_general(const Fields& fields) {
    return read_cie_number(fields, fields.at("number").integer({1, model::cie_overcast}));
}

std::vector<Type<model::Sky(const Fields&)>> sky_models() {
    return {{"overcast", {"spectrum", "lux", "luminance"}, read_overcast},
            {"cie", {"number", "spectrum", "lux", "luminance"}, read_general}};
}

}  // namespace

Words sky_keys() {
    Words keys = with_sun_keys(keys_of(sky_models()));
    keys.insert(keys.end(), {"model", "ground", "north"});
    return keys;
}

model::Light read_sky(const Fields& fields, Context& context) {
    const auto models = sky_models();
    const auto& chosen = row_named(fields.at("model"), "sky model", models);
    for (const std::string_view key : keys_of(models)) {
        if (fields.find(key) != nullptr && std::ranges::count(chosen.keys, key) == 0) {
            fields.fail({key, "model"},
                        fmt::format("the \"{}\" sky takes no \"{}\"", chosen.name, key));
        }
    }
    const double north = fields.number("north", {-360, 360}, 0);
    return {chosen.read(fields), context.upright * rotation({0, 0, 1}, -radians(north))};
}

}  // namespace balmer::import::scene_file
