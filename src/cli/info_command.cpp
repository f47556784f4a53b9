#include <fmt/format.h>

#include "balmer/import/import.hpp"
#include "balmer/import/photometry.hpp"
#include "balmer/support/files.hpp"

#include "commands.hpp"
#include "info.hpp"
#include "scene_loading.hpp"

namespace balmer::cli {
namespace {

constexpr std::string_view info_usage = R"(Usage: balmer info FILE [options]

A scene or a model is loaded with everything that it names, and gives its names, bounds, units
and missing files.
An .ies or .ldt luminaire gives its flux, its peak intensity and its luminous area.
An .exr gives its windows, colour space, luminance, layers and header.
Any other file is read as a spectrum, and gives its CCT, colour rendering and melanopic ratio.
)";

constexpr std::string_view info_examples = R"(  balmer info scenes/street.toml
  balmer info room.pbrt --json
  balmer info scenes/luminaires/panel.ies
  balmer info lamps.csv --set column=Warm
)";

Json describe_file(const Arguments& arguments) {
    arguments.expect_one_file();
    if (extension_of(arguments.file) == ".exr") return describe_picture(arguments);
    return import::is_photometric(arguments.file) ? describe_photometry(arguments)
                                                  : describe_spectrum(arguments);
}

std::string dumped(const Json& json, int indent = -1) {
    return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

std::string text_of(const Json& value) {
    constexpr std::size_t most_shown = 16, longest_text = 400;
    if (value.is_null() || (value.is_structured() && value.empty())) return "none";
    if (value.is_number_float()) return fmt::format("{:g}", value.get<double>());
    if (value.is_string() && value.get_ref<const std::string&>().size() > longest_text)
        return fmt::format("{} bytes of text", value.get_ref<const std::string&>().size());
    if (!value.is_array()) return dumped(value);
    std::vector<std::string> items;
    for (std::size_t i = 0; i < std::min(value.size(), most_shown); ++i)
        items.push_back(text_of(value[i]));
    if (value.size() > most_shown)
        items.push_back(fmt::format("and {} more (see --json)", value.size() - most_shown));
    return fmt::format("{}", fmt::join(items, ", "));
}

void print_outline(const Json& json) {
    for (const auto& [section, contents] : json.items()) {
        if (!contents.is_object() || contents.empty()) {
            fmt::print("{:19} {}\n", section, text_of(contents));
            continue;
        }
        fmt::print("{}\n", section);
        for (const auto& [key, value] : contents.items())
            fmt::print("  {:17} {}\n", key, text_of(value));
    }
}

}  // namespace

void run_info(Words words) {
    boost::program_options::options_description options("Options", 100);
    options.add_options()("json", "print JSON, with lists in full");
    add_scene_options(
        options, "change a value of the scene, or say how to read a spectrum; may be repeated");
    const std::optional<Arguments> arguments =
        parse_arguments(words, options, info_usage, info_examples);
    if (!arguments) return;
    const auto print = [&](const Json& json) {
        if (arguments->has("json")) return fmt::print("{}\n", dumped(json, 2));
        print_outline(json);
    };
    if (!import::is_scene(arguments->file)) return print(describe_file(*arguments));
    const model::Scene scene = survey_scene(*arguments);
    print(describe_scene(scene));
    std::fflush(stdout);
    import::refuse_missing_files(scene);
}

}  // namespace balmer::cli
