#include "mtl.hpp"

#include <fmt/core.h>

#include "balmer/import/line.hpp"
#include "balmer/support/words.hpp"

namespace balmer::import::mesh {
namespace {

double non_negative(Line& line) {
    const double value = line.number();
    if (value < 0) line.fail("the value must not be negative");
    return value;
}

/// One number stands for all three.
Vec3d read_colour(Line& line) {
    const double red = non_negative(line);
    if (line.at_end()) return {red, red, red};
    return {red, non_negative(line), non_negative(line)};
}

Vec3d read_reflectance(Line& line, MtlMaterial& material) {
    const Vec3d rgb = read_colour(line);
    if (max_component(rgb) > 1) {
        material.caveats.push_back({line.where(), "reflectances above 1 are taken as 1"});
    }
    return min(rgb, Vec3d{1, 1, 1});
}

double read_fraction(Line& line) {
    const double value = line.number();
    if (value < 0 || value > 1) line.fail("the value must be from 0 to 1");
    return value;
}

/// One to three numbers, of which a flat picture needs two.
Vec2f read_pair(Line& line, double second_by_default) {
    const Vec2d pair{line.number(), line.number_follows() ? line.number() : second_by_default};
    if (line.number_follows()) line.number();
    return cast<float>(pair);
}

std::optional<model::Channel> channel_named(std::string_view letter) {
    if (letter == "r") return model::Channel::red;
    if (letter == "g") return model::Channel::green;
    if (letter == "b") return model::Channel::blue;
    if (letter == "m") return model::Channel::alpha;
    if (letter == "l") return model::Channel::colour;
    return std::nullopt;
}

/// Returns false, and reads nothing, if the file's name comes next.
bool read_map_option(Line& line, MtlMap& map, MtlMaterial& material) {
    const std::string option = lower_case(Line(line).word());
    if (!is_among(option, {"-s", "-o", "-t", "-mm", "-clamp", "-blendu", "-blendv", "-bm", "-boost",
                           "-cc", "-colorspace", "-imfchan", "-texres", "-type"})) {
        return false;
    }
    line.word();
    bool ignored = false;
    if (option == "-s") {
        map.mapping.scale = read_pair(line, 1);
    } else if (option == "-o") {
        map.mapping.offset = read_pair(line, 0);
    } else if (option == "-t") {
        ignored = read_pair(line, 0) != Vec2f{};
    } else if (option == "-mm") {
        ignored = read_pair(line, 1) != Vec2f{0, 1};
    } else if (option == "-clamp") {
        map.wrap = lower_case(line.word()) == "on" ? Wrap::clamp : Wrap::repeat;
    } else if (option == "-bm") {
        map.strength = line.number();
    } else if (option == "-imfchan") {
        map.channel = channel_named(lower_case(line.word()));
        ignored = !map.channel;
    } else {
        line.word();
        ignored = is_among(option, {"-colorspace", "-type"});
    }
    if (ignored) material.caveats.push_back({line.where(), "ignoring the map option " + option});
    return true;
}

std::optional<MtlMap> read_map(Line& line, MtlMaterial& material) {
    // Some exporters write every keyword, whether or not there is a map.
    if (Line(line).name().empty()) return std::nullopt;
    MtlMap map;
    while (read_map_option(line, map, material)) {
    }
    map.file = line.name();
    map.where = line.where();
    if (map.file.empty()) line.fail("the map names no file");
    return map;
}

int read_illumination(Line& line) {
    const std::int64_t model = line.integer();
    if (model < 0 || model > 10) line.fail("illum must be from 0 to 10");
    return static_cast<int>(model);
}

/// Ambient light and a rasteriser's settings have no place in a path tracer, and the extensions
/// for sheen, clear coat and anisotropy do nothing at zero.
bool changes_nothing(std::string_view keyword, Line line) {
    if (is_among(keyword, {"ps", "pc", "aniso"}))
        return line.number_follows() && line.number() == 0;
    return is_among(keyword, {"ka", "map_ka", "sharpness", "map_aat", "pcr", "anisor"});
}

void read_statement(std::string_view written, Line& line, MtlMaterial& material) {
    const std::string keyword = lower_case(written);
    if (keyword == "kd") {
        material.diffuse.rgb = read_reflectance(line, material);
    } else if (keyword == "ks") {
        material.specular = read_reflectance(line, material);
    } else if (keyword == "ke") {
        material.emission.rgb = read_colour(line);
    } else if (keyword == "tf") {
        material.transmission = read_colour(line);
    } else if (keyword == "map_kd") {
        material.diffuse.map = read_map(line, material);
    } else if (keyword == "map_ke") {
        material.emission.map = read_map(line, material);
    } else if (keyword == "ns") {
        material.shininess = non_negative(line);
    } else if (keyword == "ni") {
        material.ior = non_negative(line);
    } else if (keyword == "d" && lower_case(Line(line).word()) != "-halo") {
        material.opacity = line.number();
    } else if (keyword == "tr") {
        material.transparency = read_colour(line).x;
    } else if (keyword == "map_d") {
        material.opacity_map = read_map(line, material);
    } else if (keyword == "bump" || keyword == "map_bump") {
        material.bump_map = read_map(line, material);
    } else if (keyword == "norm") {
        material.normal_map = read_map(line, material);
    } else if (keyword == "pr") {
        material.roughness = read_fraction(line);
    } else if (keyword == "pm") {
        material.metallic = read_fraction(line);
    } else if (keyword == "illum") {
        material.illumination = read_illumination(line);
    } else {
        if (!changes_nothing(keyword, line)) {
            material.caveats.push_back(
                {line.where(),
                 fmt::format("ignoring {}, which is not supported", quoted_word(written))});
        }
        return;
    }
    line.expect_end();
}

}  // namespace

std::vector<MtlMaterial> read_mtl(const std::filesystem::path& file) {
    std::vector<MtlMaterial> materials;
    StatementFile(file).for_each([&](std::string_view keyword, Line& line) {
        if (lower_case(keyword) == "newmtl") {
            materials.push_back({std::string(line.name()), line.where()});
        } else if (materials.empty()) {
            line.fail("expected newmtl, found " + quoted_word(keyword));
        } else {
            read_statement(keyword, line, materials.back());
        }
    });
    return materials;
}

}  // namespace balmer::import::mesh
