#include <fstream>
#include <map>
#include <ranges>
#include <unordered_map>

#include <fmt/core.h>

#include "balmer/geometry/mesh.hpp"
#include "balmer/import/checks.hpp"
#include "balmer/import/course.hpp"
#include "balmer/import/line.hpp"
#include "balmer/import/vocabulary.hpp"
#include "balmer/support/files.hpp"

#include "physical.hpp"
#include "winding.hpp"

namespace balmer::import {
namespace course {
namespace {

constexpr Range coordinates{-1e9, 1e9, "from -1e9 to 1e9"};
constexpr Range strengths{0, 1e18, "from 0 to 1e18"};
constexpr Range shares{0, 1000, "from 0 to 1000"};
constexpr Range angles{0, 180, "from 0 to 180"};
constexpr std::int64_t most_in_a_pool = 1 << 30;

/// Calls `action(keyword, has_colon, line)` for each statement.
template <class Action>
void for_each_statement(const SourceLocation& file, std::string text, Action action) {
    std::uint32_t number = 0;
    for (const auto letters : std::views::split(text, '\n')) {
        const std::string_view whole(letters);
        const std::string_view statement = whole.substr(0, whole.find('#'));
        const std::size_t colon = statement.find(':');
        // Neither a colon nor a comment needs a blank beside it.
        if (colon != std::string_view::npos) letters[static_cast<std::ptrdiff_t>(colon)] = ' ';
        Line line(file, ++number, statement);
        const std::string_view keyword = line.word();
        if (!keyword.empty()) action(keyword, colon != std::string_view::npos, line);
    }
}

double number_in(Line& line, const Range& range, std::string_view what) {
    const double value = line.number();
    if (value < range.lowest || value > range.highest)
        line.fail(fmt::format("{} must be {}", what, range.wording));
    return value;
}

int count_in(Line& line, std::int64_t lowest, std::int64_t highest, std::string_view what) {
    const std::int64_t value = line.integer();
    if (value < lowest || value > highest)
        line.fail(fmt::format("{} must be from {} to {}", what, lowest, highest));
    return static_cast<int>(value);
}

Vec3d triple_in(Line& line, const Range& range = coordinates,
                std::string_view what = "a coordinate") {
    return {number_in(line, range, what), number_in(line, range, what),
            number_in(line, range, what)};
}

Vec3f colour_in(Line& line, const Range& range = strengths) {
    return cast<float>(triple_in(line, range, "a colour"));
}

Vec3d direction_in(Line& line) {
    const Vec3d direction = triple_in(line);
    if (!std::isnormal(length_squared(direction))) line.fail("a direction cannot be zero");
    return normalize(direction);
}

/// A scene may come from anyone, so it names only a picture, and only in the current folder.
std::filesystem::path output_in(Line& line, std::vector<std::string>& warnings) {
    const std::string_view given = line.name();
    std::filesystem::path name = given.substr(given.find_last_of("/\\") + 1);
    const auto is_control = [](unsigned char letter) { return letter < ' '; };
    if (name.empty() || name == "." || name == ".." || std::ranges::any_of(given, is_control))
        line.fail("expected the name of a picture");
    if (!is_among(extension_of(name), {".bmp", ".png", ".ppm", ".exr"}))
        name.replace_extension(".png");
    if (name.string() != given) {
        warnings.push_back(fmt::format(
            "{}: output_image names a .bmp, .png, .ppm or .exr in the current folder, so it is "
            "taken as {}",
            to_string(line.where()), quoted_word(name.string())));
    }
    return name;
}

/// The vertices or the normals.
struct Pool {
    std::string_view name, bound_keyword;
    std::optional<std::size_t> bound;
    std::vector<Vec3d> items;

    void set_bound(Line& line) { bound = count_in(line, 0, most_in_a_pool, bound_keyword); }

    void add(Line& line) {
        if (!bound) line.fail(fmt::format("{} must come before the first {}", bound_keyword, name));
        if (items.size() >= *bound)
            line.fail(fmt::format("{} allows only {}", bound_keyword, *bound));
        items.push_back(triple_in(line));
    }

    TriangleIndices corners_in(Line& line) const {
        const auto index = [&] {
            const std::int64_t value = line.integer();
            if (value < 0 || value >= std::ssize(items)) {
                line.fail(
                    fmt::format("there is no {} {}: they count from 0, and there are {} so far",
                                name, value, items.size()));
            }
            return static_cast<std::uint32_t>(value);
        };
        return {index(), index(), index()};
    }
};

class Reader {
public:
    Reader(const std::filesystem::path& file, model::Scene start)
        : file_(whole_file(file)),
          forward_where_(file_),
          up_where_(file_),
          scene_(std::move(start)) {
        scene_.input_files.push_back(file);
        scene_.up = {0, 1, 0};
        scene_.film = {
            .resolution = {640, 480}, .filter = {model::BoxFilter{}, {0.5, 0.5}}, .exposure = 1};
    }

    model::Scene read() && {
        for_each_statement(file_, read_lines(*file_.file),
                           [&](std::string_view keyword, bool has_colon, Line& line) {
                               where_ = line.where();
                               const Action action = look_up(keywords, "keyword", keyword, where_);
                               if (!has_colon) line.fail("a colon must follow the keyword");
                               action(*this, line);
                               line.expect_end();
                           });
        Transformd pose = look_at({}, -forward_, up_, forward_where_, up_where_);
        pose.origin = eye_;
        scene_.camera = {.world_from_camera = model::Motion::fixed(pose),
                         .projection = model::Perspective{2 * half_angle_degrees_},
                         .where = forward_where_};
        for (const auto& [material, surface] : surfaces_) add_mesh({material}, surface);
        add_sky(phong_, file_, scene_);
        scene_.phong = std::make_shared<model::PhongScene>(std::move(phong_));
        return std::move(scene_);
    }

    using Action = void (*)(Reader&, Line&);
    static const Word<Action> keywords[21];

private:
    static constexpr std::uint32_t no_normal = ~std::uint32_t{0};

    /// The triangles of one material.
    struct Surface {
        SourceLocation where;
        std::vector<TriangleIndices> vertices, normals;
    };

    void read_material(Line& line) {
        material_ = {colour_in(line, shares), colour_in(line, shares), colour_in(line, shares),
                     static_cast<float>(number_in(line, strengths, "the exponent")),
                     colour_in(line, shares)};
        // Files give opaque materials any index, even 0.
        const bool is_opaque = material_.transmission == Vec3f{};
        const double ior =
            number_in(line, is_opaque ? any_number : Range{0.1, 10, "from 0.1 to 10"}, "the index");
        material_.ior = is_opaque ? 1 : static_cast<float>(ior);
        material_where_ = where_;
        material_id_ = {};
    }

    /// Equal materials are one, so that a file which repeats its material makes few meshes.
    model::MaterialId current_material() {
        if (material_id_) return material_id_;
        model::MaterialId& known = known_materials_[std::bit_cast<MaterialKey>(material_)];
        if (!known) {
            known = add_physical(material_, material_where_.value_or(file_), scene_);
            phong_.materials.resize(scene_.materials.size(), material_);
        }
        return material_id_ = known;
    }

    void read_sphere(Line& line) {
        const Vec3d centre = triple_in(line);
        const double radius = number_in(line, {1e-9, 1e9, "from 1e-9 to 1e9"}, "a radius");
        scene_.objects.push_back({.shape = model::Sphere{},
                                  .material = current_material(),
                                  .placement = model::Motion::fixed(
                                      translation(centre) * scaling({radius, radius, radius})),
                                  .where = where_});
    }

    void read_triangle(Line& line, bool has_normals) {
        Surface& surface = surfaces_[current_material().index];
        if (surface.vertices.empty()) surface.where = where_;
        surface.vertices.push_back(vertices_.corners_in(line));
        surface.normals.push_back(has_normals ? normals_.corners_in(line)
                                              : TriangleIndices{no_normal, no_normal, no_normal});
    }

    void read_spot(Line& line) {
        model::PhongLight light{colour_in(line), triple_in(line), direction_in(line),
                                number_in(line, angles, "an angle"),
                                number_in(line, angles, "an angle")};
        if (light.outer_degrees < light.inner_degrees)
            line.fail("a spot's second angle cannot be less than its first");
        add_light(light);
    }

    void add_light(const model::PhongLight& light) {
        phong_.lights.push_back(light);
        add_physical(light, where_, scene_);
    }

    void read_resolution(Line& line) {
        scene_.film.resolution = {count_in(line, 1, model::longest_frame_side, "the width"),
                                  count_in(line, 1, model::longest_frame_side, "the height")};
        check_pixel_count(scene_.film.resolution, where_);
    }

    void add_mesh(model::MaterialId material, const Surface& surface) {
        auto mesh = std::make_shared<model::Mesh>(eye_);
        std::unordered_map<std::uint64_t, std::uint32_t> places;
        const auto place_of = [&](std::uint32_t vertex, std::uint32_t normal) {
            const auto [entry, is_new] =
                places.try_emplace(std::uint64_t{vertex} << 32 | normal, places.size());
            if (is_new) {
                mesh->positions.push_back(cast<float>(vertices_.items[vertex] - eye_));
                mesh->normals.push_back(normal == no_normal ? Vec3f{}
                                                            : cast<float>(normals_.items[normal]));
            }
            return entry->second;
        };
        for (const auto& [v, n] : std::views::zip(surface.vertices, surface.normals))
            mesh->triangles.push_back(
                {place_of(v[0], n[0]), place_of(v[1], n[1]), place_of(v[2], n[2])});
        if (phong_.materials[material.index].ior != 1) wind_outwards(*mesh);
        scene_.objects.push_back(
            {.shape = std::move(mesh), .material = material, .where = surface.where});
    }

    using MaterialKey = std::array<float, sizeof(model::PhongMaterial) / sizeof(float)>;

    SourceLocation file_, where_, forward_where_, up_where_;
    model::Scene scene_;
    model::PhongScene phong_;
    Vec3d eye_, forward_{0, 0, -1}, up_{0, 1, 0};
    double half_angle_degrees_ = 45;
    Pool vertices_{"vertex", "max_vertices"}, normals_{"normal", "max_normals"};
    model::PhongMaterial material_;
    std::optional<SourceLocation> material_where_;
    /// None until a shape uses the material.
    model::MaterialId material_id_;
    std::map<MaterialKey, model::MaterialId> known_materials_;
    std::map<std::uint32_t, Surface> surfaces_;
};

const Word<Reader::Action> Reader::keywords[]{
    {"vertex", [](Reader& r, Line& line) { r.vertices_.add(line); }},
    {"normal", [](Reader& r, Line& line) { r.normals_.add(line); }},
    {"triangle", [](Reader& r, Line& line) { r.read_triangle(line, false); }},
    {"normal_triangle", [](Reader& r, Line& line) { r.read_triangle(line, true); }},
    {"sphere", [](Reader& r, Line& line) { r.read_sphere(line); }},
    {"material", [](Reader& r, Line& line) { r.read_material(line); }},
    {"max_vertices", [](Reader& r, Line& line) { r.vertices_.set_bound(line); }},
    {"max_normals", [](Reader& r, Line& line) { r.normals_.set_bound(line); }},
    {"camera_pos", [](Reader& r, Line& line) { r.eye_ = triple_in(line); }},
    {"camera_fwd",
     [](Reader& r, Line& line) {
         r.forward_ = direction_in(line);
         r.forward_where_ = r.where_;
         if (r.up_where_.line == 0) r.up_where_ = r.where_;
     }},
    {"camera_up",
     [](Reader& r, Line& line) {
         r.up_ = direction_in(line);
         r.up_where_ = r.where_;
     }},
    {"camera_fov_ha",
     [](Reader& r, Line& line) {
         r.half_angle_degrees_ =
             number_in(line, {1e-6, 90 - 1e-6, "more than 0 and less than 90"}, "the half angle");
     }},
    {"film_resolution", [](Reader& r, Line& line) { r.read_resolution(line); }},
    {"output_image", [](Reader& r, Line& line) { output_in(line, r.scene_.warnings); }},
    {"samples_per_pixel",
     [](Reader& r, Line& line) {
         r.phong_.samples_per_pixel = count_in(line, 1, model::most_samples_per_pixel, "the count");
     }},
    {"max_depth",
     [](Reader& r, Line& line) {
         r.phong_.max_depth = count_in(line, 0, model::deepest_recursion, "the depth");
     }},
    {"background", [](Reader& r, Line& line) { r.phong_.background = colour_in(line); }},
    {"ambient_light", [](Reader& r, Line& line) { r.phong_.ambient = colour_in(line); }},
    {"directional_light",
     [](Reader& r, Line& line) {
         r.add_light({colour_in(line), std::nullopt, direction_in(line)});
     }},
    {"point_light", [](Reader& r, Line& line) { r.add_light({colour_in(line), triple_in(line)}); }},
    {"spot_light", [](Reader& r, Line& line) { r.read_spot(line); }},
};

}  // namespace
}  // namespace course

bool is_course(const std::filesystem::path& file) {
    // Reading a pipe here would use it up.
    if (std::error_code ignored; !is_regular_file(file, ignored)) return false;
    std::string start(1 << 16, '\0');
    std::ifstream stream(file, std::ios::binary);
    start.resize(stream.read(start.data(), std::ssize(start)).gcount());
    // UTF-16 is recognised too, so that the reader can refuse it by name.
    std::erase_if(start, [](char letter) { return letter <= 0 || letter > '~'; });
    std::ranges::replace(start, '\r', '\n');
    bool has_keyword = false;
    course::for_each_statement(
        {}, std::move(start), [&](std::string_view word, bool has_colon, Line&) {
            has_keyword |= has_colon && std::ranges::contains(course::Reader::keywords, word,
                                                              &Word<course::Reader::Action>::name);
        });
    return has_keyword;
}

model::Scene read_course(const std::filesystem::path& file, model::Scene start) {
    return course::Reader(file, std::move(start)).read();
}

std::filesystem::path output_of_course(const std::filesystem::path& file) {
    std::filesystem::path output = "raytraced.bmp";
    std::vector<std::string> left_to_the_reader;
    course::for_each_statement(whole_file(file), read_lines(file),
                               [&](std::string_view keyword, bool, Line& line) {
                                   if (keyword == "output_image")
                                       output = course::output_in(line, left_to_the_reader);
                               });
    return output;
}

}  // namespace balmer::import
