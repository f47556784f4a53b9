#include <numeric>

#include <fmt/core.h>

#include "balmer/image/exr_file.hpp"
#include "balmer/image/luminance_map.hpp"
#include "balmer/math/match.hpp"

#include "info.hpp"

namespace balmer::cli {
namespace {

Json json_of_attribute(const image::Attribute& attribute) {
    return match(
        attribute, [](const std::string& text) { return Json(text); },
        [](int number) { return Json(number); }, [](float number) { return Json(rounded(number)); },
        [](Vec2f pair) { return Json{rounded(pair.x), rounded(pair.y)}; },
        [](image::Ratio ratio) {
            return Json(fmt::format("{}/{}", ratio.numerator, ratio.denominator));
        },
        [](image::TimeCode code) {
            const std::uint32_t bits = code.time_and_flags;
            return Json(fmt::format("{:02x}:{:02x}:{:02x}:{:02x}", bits >> 24 & 0x3f,
                                    bits >> 16 & 0x7f, bits >> 8 & 0x7f, bits & 0x3f));
        },
        [](const image::Matrix44& matrix) {
            Json entries;
            for (const float entry : matrix) entries.push_back(rounded(entry));
            return entries;
        });
}

Json describe_layers(const std::vector<image::ExrPart>& parts) {
    Json layers = Json::object();
    for (const image::ExrPart& part : parts) {
        for (const image::ExrPart::Channel& channel : part.channels) {
            const std::size_t dot = channel.name.rfind('.');
            const bool is_bare = dot == std::string::npos;
            const std::string layer = !is_bare            ? channel.name.substr(0, dot)
                                      : part.name.empty() ? "(main)"
                                                          : part.name;
            layers[layer].push_back(channel.name.substr(is_bare ? 0 : dot + 1) + " " +
                                    channel.type);
        }
    }
    return layers;
}

Json describe_luminance(const image::Picture& picture) {
    if (picture.meaning != image::PixelMeaning::luminance) return {};
    const std::vector<float> luminances = image::luminances_of(picture);
    const auto [least, most] = std::ranges::minmax(luminances);
    const double total = std::accumulate(luminances.begin(), luminances.end(), 0.0);
    return {{"white", rounded(picture.white_luminance.value_or(1))},
            {"least", rounded(least)},
            {"mean", rounded(total / static_cast<double>(luminances.size()))},
            {"most", rounded(most)}};
}

}  // namespace

Json describe_picture(const Arguments& arguments) {
    arguments.refuse({"set"}, "has no effect on an EXR");
    const image::ExrFile file =
        image::read_exr_file(arguments.file, image::ExrContents::colour_and_alpha);
    const image::Picture& picture = file.picture;
    Json compression, attributes = Json::object();
    for (const image::ExrPart& part : file.parts) compression.push_back(part.compression);
    for (const auto& [name, value] : picture.attributes)
        attributes[name] = json_of_attribute(value);
    return {{"frame", {picture.frame_size.x, picture.frame_size.y}},
            {"data_origin", {picture.origin.x, picture.origin.y}},
            {"data_size", {picture.size.x, picture.size.y}},
            {"parts", file.parts.size()},
            {"compression", compression},
            {"color_space", file.space ? file.space->name : "other"},
            {"tone_mapped", picture.meaning == image::PixelMeaning::display},
            {"samples_per_pixel",
             picture.samples_per_pixel > 0 ? Json(picture.samples_per_pixel) : Json()},
            {"luminance", describe_luminance(picture)},
            {"layers", describe_layers(file.parts)},
            {"attributes", attributes}};
}

}  // namespace balmer::cli
