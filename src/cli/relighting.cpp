#include "relighting.hpp"

#include <fmt/core.h>

#include "picture_options.hpp"

namespace balmer::cli {
namespace {

std::pair<std::string, std::string> group_and_value(const std::string& text,
                                                    std::string_view form) {
    const std::size_t equals = text.find('=');
    if (equals == std::string::npos || equals == 0 || equals + 1 == text.size())
        throw UsageError(fmt::format("expected {}, not \"{}\"", form, text));
    return {text.substr(0, equals), text.substr(equals + 1)};
}

image::Lamp one_lumen_of(const std::string& text) {
    const model::Spectrum spectrum = light_in("lamp", text);
    const double lumens = model::luminous_flux_lumens(spectrum);
    if (!(lumens > 1e-12 * model::radiant_flux_watts(spectrum)))
        throw UsageError(fmt::format("--lamp {}: this spectrum has no visible power", text));
    image::Lamp lamp{[=](double from_nm, double to_nm) {
        return model::mean_emission(spectrum, from_nm, to_nm) / lumens;
    }};
    for (const auto [nm, power] : model::emission_lines(spectrum))
        lamp.lines.push_back({nm, power / lumens});
    return lamp;
}

}  // namespace

void add_relighting_options(boost::program_options::options_description& options) {
    options.add_options()                                                                  //
        ("light", many("GROUP=FACTOR"), "dim or brighten a light group; may be repeated")  //
        ("lamp", many("GROUP=LIGHT"),
         "give a group's lamps another spectrum, of as many lumens; needs a file from --spectral "
         "with --spectral-lights; may be repeated");
}

std::vector<image::LightChange> light_changes_in(const Arguments& arguments) {
    std::vector<image::LightChange> changes;
    for (const std::string& text : arguments.texts("lamp")) {
        const auto [group, light] = group_and_value(text, "--lamp GROUP=LIGHT, such as key=F11");
        changes.push_back({.group = group, .lamp = one_lumen_of(light)});
    }
    for (const std::string& text : arguments.texts("light")) {
        const auto [group, factor] = group_and_value(text, "--light GROUP=FACTOR, such as key=0.5");
        constexpr double greatest = 1e9;
        const double gain = parse_real_number(factor).value_or(-1);
        if (!(gain >= 0 && gain <= greatest)) {
            throw UsageError(
                fmt::format("--light takes a factor from 0 to {:g}, not \"{}\"", greatest, factor));
        }
        changes.push_back({group, gain});
    }
    return changes;
}

}  // namespace balmer::cli
