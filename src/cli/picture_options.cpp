#include "picture_options.hpp"

#include <fmt/core.h>

#include "balmer/import/light_text.hpp"
#include "balmer/model/white_balance.hpp"
#include "balmer/support/files.hpp"
#include "balmer/support/words.hpp"

#include "messages.hpp"
#include "output_names.hpp"

namespace balmer::cli {

void add_output_option(boost::program_options::options_description& options) {
    options.add_options()(
        "output,o", many("FILE"),
        "write .exr (linear, float), or tone-mapped .png, .ppm or .bmp; may be repeated");
}

void add_finishing_options(boost::program_options::options_description& options) {
    options.add_options()  //
        ("color-space", one("NAME"),
         "of an .exr: rec709, acescg, aces2065-1, rec2020, p3, xyz, or a camera's raw")  //
        ("denoise", "use Open Image Denoise; an .exr keeps the layer \"noisy\" too")     //
        ("half", "store colour as 16-bit floats; data stays 32-bit")                     //
        ("multi-part", "give each layer a part of its own")                              //
        ("compression", one("NAME"),
         "none, rle (default), zips, zip, piz, or for colour only the lossy pxr24, b44, b44a, dwaa "
         "or dwab");
}

void add_picture_options(boost::program_options::options_description& options) {
    options.add_options()("white-balance", one("LIGHT"),
                          "the light that is to look white: kelvin, a name such as F11, or a file");
    add_finishing_options(options);
}

std::string finishing_words(const Arguments& arguments) {
    std::string words;
    for (const char* option : {"color-space", "compression"}) {
        if (arguments.has(option))
            words += fmt::format("--{}={}\n", option, *arguments.text(option));
    }
    for (const char* option : {"denoise", "half", "multi-part"}) {
        if (arguments.has(option)) words += fmt::format("--{}\n", option);
    }
    return words;
}

bool is_exr(const std::filesystem::path& file) { return extension_of(file) == ".exr"; }

std::vector<std::filesystem::path> new_pictures_in(const Arguments& arguments) {
    const std::vector<std::string> names = arguments.texts("output");
    if (names.empty()) throw UsageError("this command needs an output, such as -o picture.png");
    for (const std::string& name : names) {
        image::check_writable_picture(name);
        refuse_to_replace_arguments(name, arguments);
    }
    return {names.begin(), names.end()};
}

image::ExrOptions exr_options_in(const Arguments& arguments) {
    std::vector<std::string> spaces;
    spaces.reserve(image::colour_spaces.size());
    for (const image::ColourSpace& space : image::colour_spaces) spaces.emplace_back(space.name);
    image::ExrOptions options{.is_half = arguments.has("half"),
                              .is_multi_part = arguments.has("multi-part")};
    if (const auto name = arguments.choice("color-space", spaces))
        options.space = image::colour_space_named(*name);
    if (const auto name = arguments.choice("compression", image::compression_names()))
        options.compression = *name;
    return options;
}

model::Spectrum light_in(const std::string& option, const std::string& text) {
    const std::string place = fmt::format("--{} {}", option, text);
    try {
        return import::read_light(text, whole_file(place));
    } catch (const InputError& error) {
        if (std::string_view(error.what()).starts_with(place)) throw UsageError(error.what());
        throw;
    }
}

std::optional<Transformd> white_balance_in(const Arguments& arguments,
                                           const model::Observer& observer) {
    const std::optional<std::string> text = arguments.text("white-balance");
    if (!text) return std::nullopt;
    if (*text == "none") return Transformd{};
    const Vec3d xyz = model::observed_xyz(observer, light_in("white-balance", *text));
    if (const auto balance = model::white_balance_of_xyz(xyz, rec709.white)) return balance;
    throw UsageError(fmt::format(
        "--white-balance {}: this light is too dark or too strongly coloured to be made white",
        *text));
}

void write_and_report(const image::Picture& picture, const std::filesystem::path& file,
                      const image::ExrOptions& options) {
    if (const std::size_t clamped = image::write_picture(picture, file, options)) {
        warn(
            fmt::format("{}: {} values were too large for a half and were cut to 65504; lower the "
                        "exposure, or leave out --half",
                        file.string(), clamped));
    }
    report_written(file);
}

}  // namespace balmer::cli
