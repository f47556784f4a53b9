// Any legal value gives finite pixels. The limits are not listed here: each number of a scene is
// pushed outwards for as far as the reader allows.

#include <random>
#include <regex>

#include <fmt/core.h>

#include "glance.hpp"
#include "seeds.hpp"

namespace balmer::test {
namespace {

using Values = std::vector<std::string>;

struct Sweep {
    const Trial& trial;
    /// The numbers of `text` change, and those of `stage` do not.
    std::string text, stage;

    /// Empty if the scene is legal, in which case its picture is checked.
    std::string refusal_of(const std::string& changed) const {
        return message_of<InputError>([&] {
            const Glance glance = glance_at(get<model::Scene>(trial.read(changed + stage)));
            INFO(changed);
            CHECK(glance.discarded == 0);
            CHECK(std::ranges::all_of(glance.pixels, [](Vec3f rgb) { return is_finite(rgb); }));
        });
    }

    /// The lowest, highest and smallest legal values of one number, and 0 and 1 if they are legal.
    Values limits_of(std::size_t start, std::size_t length) const {
        static const std::regex stated_range("must be from (\\S+) to ([-+.e0-9]+)");
        const auto refusal = [&](const std::string& value) {
            return refusal_of(std::string(text).replace(start, length, value));
        };
        std::vector<Values> ladders{{"-1e30", "-1e12", "-1e8", "-1e3", "-1"},
                                    {"1e30", "1e12", "1e8", "1e3", "100"},
                                    {"1e-38", "1e-12", "1e-9", "1e-6", "1e-3"},
                                    {"0"},
                                    {"1"}};
        const std::string too_high = refusal("1e300");
        if (std::smatch range; std::regex_search(too_high, range, stated_range)) {
            for (const int end : {0, 1}) ladders[end].insert(ladders[end].begin(), range[end + 1]);
        }
        Values limits;
        for (const Values& ladder : ladders) {
            const auto legal = std::ranges::find_if(ladder, [&](const std::string& value) {
                return std::ranges::contains(limits, value) || refusal(value).empty();
            });
            if (legal != ladder.end()) limits.push_back(*legal);
        }
        return limits;
    }

    /// Each number at each of its limits, and then all at once in this many random ways.
    void run(int corners = 0) const {
        static const std::regex number(R"((?:[ ,[]|=")(-?[0-9][-.e0-9]*))");
        INFO("from ", text);
        REQUIRE(refusal_of(text) == "");
        const std::vector<std::smatch> numbers(
            std::sregex_iterator(text.begin(), text.end(), number), {});
        std::vector<Values> limits;
        limits.reserve(numbers.size());
        for (const std::smatch& n : numbers)
            limits.push_back(limits_of(n.position(1), n.length(1)));
        std::mt19937 random(text.size());
        for (int corner = 0; corner < corners; ++corner) {
            std::string changed = text;
            for (std::size_t i = numbers.size(); i-- > 0;) {
                const std::size_t choice = random() % (limits[i].size() + 1);
                if (choice == limits[i].size()) continue;
                changed.replace(numbers[i].position(1), numbers[i].length(1), limits[i][choice]);
            }
            refusal_of(changed);
        }
    }
};

constexpr const char* view = "camera = { position = [0, -3, 1.5], look_at = [0, 0, 0.5] }\n";
constexpr const char* lamps = R"(lights = [{ type = 'gradient', luminance = 1 },
    { type = 'point', position = [1, -2, 3], candela = 9 }]
)";
constexpr const char* ball_on_floor = R"(objects = [{ shape = 'disc', radius = 3 },
    { shape = 'sphere', center = [0, 0, 0.9], radius = 0.8, material = 'm' }]
)";
constexpr const char* glass = "materials.m = { type = 'glass', ior = 'SF11' }\n";

void sweep_each(const char* pattern, const std::string& stage, int corners,
                std::initializer_list<const char*> rows) {
    const Trial trial(format_named("toml"));
    for (const char* keys : rows) {
        Sweep{trial, fmt::format(fmt::runtime(pattern), keys) + "\n", stage}.run(corners);
    }
}

}  // namespace

// NOLINTBEGIN(bugprone-suspicious-missing-comma): long rows are split.
TEST_CASE("any material or medium at its limits gives finite pixels") {
    sweep_each(
        "materials.m = {{ type = {} }}", std::string(view) + lamps + ball_on_floor, 12,
        {"'diffuse', reflectance = { rgb = [0.5, 0.4, 0.3] }, opacity = 0.9",
         "'mirror', reflectance = { gaussian = [550, 20], peak = 0.9 }",
         "'conductor', eta = 1.2, k = 3, roughness = [0.1, 0.5]",
         "'conductor', reflectance = 0.8, roughness = 0.2, film = { thickness = 400, ior = 1.4 }",
         "'conductor', eta = 0.2, k = 3, roughness = 0.2, coat = { ior = 1.5, roughness = 0.1 }",
         "'glass', ior = 1.5, roughness = [0.1, 0.3], absorption = 0.5",
         "'glass', ior = 1.5, roughness = 0, film = { thickness = 400, ior = 1.4 }",
         "'glass', ior = { table = [[400, 1.6], [700, 1.4]] }, roughness = 0.2",
         "'glass', transmittance = { rgb = [0.2, 0.7, 0.3] }, at_distance = 2, priority = 1",
         "'medium', scattering = 2, absorption = 0.5, anisotropy = 0.3",
         "'medium', scattering = { rgb = [2, 1, 3] }, absorption = { rgb = [1, 2, 0.5] }",
         "'coated', reflectance = 0.5, ior = 1.5, roughness = [0.1, 0.3]",
         "'coated', ior = 1.5, roughness = 0.1, film = { thickness = 400, ior = 1.4 }",
         "'bubble', thickness = 400, ior = 1.3",
         "'pane', ior = 1.5, transmittance = 0.6",
         "'translucent', reflectance = 0.3, transmittance = 0.3",
         "'blinn-phong', diffuse = 0.5, specular = 0.2, exponent = 50",
         "'principled', base_color = 0.8, metallic = 0.3, roughness = 0.4, ior = 1.5, specular = "
         "0.8, transmission = 0.5, sheen = 0.3, sheen_roughness = 0.5, clearcoat = 0.5, "
         "clearcoat_roughness = 0.1",
         "'fluorescent', excitation = { gaussian = [420, 20] }, emission = { gaussian = [550, 20] "
         "}, quantum_yield = 0.9, reflectance = 0.5",
         "'mix', materials = [{ type = 'diffuse' }, { type = 'glass' }], amount = 0.5",
         "'emissive', luminance = 5, spectrum = { blackbody = 2700 }",
         "'emissive', watts = 5, pattern = { checker = [0.5, 2] }",
         "'diffuse', bump = { noise = [0, 0.01], tiles = 4, warp = 0.5, octaves = 2 }",
         "'mirror', bump = { image = 'maps/tile.ppm', scale = 0.01, tiles = 2, offset = [0.5, 0.5] "
         "}",
         "'coated', normal_map = { image = 'maps/tile.ppm', scale = 0.5 }",
         "'diffuse', reflectance = { gradient = [0.1, 0.9], from = [0, 0], to = [0, 1] }",
         "'medium', scattering = 2, absorption = 1, density = { values = [1, 2], size = [2, 1, 1], "
         "min = [-1, -1, 0], max = [1, 1, 2] }"});
}

TEST_CASE("any light at its limits gives finite pixels") {
    sweep_each(
        "lights = [{{ type = {} }}]", std::string(view) + glass + ball_on_floor, 4,
        {"'point', position = [1, -2, 3], candela = 9, spectrum = { gaussian = [550, 20] }",
         "'spot', position = [0,0,3], direction = [0, 0.1, -1], angle = 50, softness = 0.2, lumens "
         "= 9",
         "'projector', position = [0,-2,3], look_at = [0,0,0], file = 'maps/tile.ppm', fov = 40, "
         "watts = 9",
         "'distant', direction = [1, 1, -2], diameter = 0.5, lux = 9, spectrum = { blackbody = "
         "2700 }",
         "'uniform', lux = 9, spectrum = { lines = [[589, 2], [436, 1]] }",
         "'gradient', zenith = { rgb = [0.2, 0.4, 1] }, horizon = 1, nadir = 0.5, luminance = 9",
         "'image', file = 'maps/tile.ppm', rotate = 30, encoding = 2.2, lux = 9",
         "'sky', model = 'cie', number = 12, lux = 9, sun_lux = 9, sun_altitude = 40, sun_azimuth "
         "= 20",
         "'sky', model = 'perez', diffuse_irradiance = 99, direct_irradiance = 99, sun_altitude = "
         "40, sun_azimuth = 20, ground = 0.2"});
    sweep_each("luminaires = [{{ file = 'lamp.ies', position = [0, 0, 3], {} }}]",
               std::string(view) + glass + ball_on_floor, 4,
               {"lumens = 9, dimming = 0.5, tilt = 20, area = { cylinder = [0.2, 0.1] }, "
                "reflectance = 0.5"});
}

TEST_CASE("any shape at its limits gives finite pixels") {
    for (const char* material : {glass, "materials.m = { type = 'emissive', lumens = 9 }\n"}) {
        sweep_each("objects = [{{shape='disc',radius=3}}, {{ material = 'm', shape = {} }}]",
                   std::string(view) + lamps + material, 4,
                   {"'sphere', center = [0, 0, 0.9], radius = 0.8",
                    "'sphere', radius=1, scale = [1, 2, 1], move = [0, 0, 1], spin = 20",
                    "'rectangle', corner = [0, 0, 1], edges = [[1, 0, 0], [0, 1, 1]]",
                    "'disc', normal = [0, -1, 1], radius = 1, inner_radius = 0.2",
                    "'box', min = [0, 0, 0], max = [1, 1, 1], rotate = 20",
                    "'cylinder', from = [0, 0, 0], to = [0, 0, 1], radius = 0.5",
                    "'prism', from = [0, 0, 0], to = [0, 0, 1], side = 1, sides = 3",
                    "'lens', radii = [2, -2], thickness = 0.4, diameter = 1",
                    "'paraboloid', focal_length = 0.3, radius = 1",
                    "'mesh', vertices = [[0, 0, 1], [1, 0, 1], [0, 1, 2]], faces = [[0,1,2]], "
                    "smooth = 30"});
    }
}

TEST_CASE("any camera or film at its limits gives finite pixels") {
    const std::string stage = std::string(lamps) + glass + ball_on_floor;
    sweep_each("camera = {{ position = [0, -3, 1.5], look_at = [0,0,0.5], {} }}", stage, 8,
               {"fov = 40, aperture = 0.1, focus_distance = 3, chromatic_aberration = 0.01",
                "type = 'orthographic', height = 2, aperture = 0.1, focus_distance = 3",
                "type = 'fisheye', fov = 180, chromatic_aberration = 0.01",
                "type = 'panorama', shutter = [0.2, 0.8], end = { position = [1, -3, 2] }"});
    sweep_each("film = {{ {} }}", stage + view, 4,
               {"exposure = 2, white_balance = 3000", "filter = { type = 'box', radius = 0.5 }",
                "filter = { type = 'gaussian', radius = 1.5, sigma = 0.4 }",
                "filter = { type = 'mitchell', radius = 2, b = 0.3, c = 0.3 }",
                "filter = { type = 'lanczos', radius = 2, tau = 3 }"});
}

TEST_CASE("any option, light or material of a pbrt scene at its limits gives finite pixels") {
    const Trial trial(format_named("pbrt"));
    const std::string ball =
        R"(Translate 0 0 2 Shape "sphere" Material "diffuse" Shape "disk" "float radius" 3)";
    const std::string sky = "LightSource \"infinite\" ";
    for (
        const char* options :
        {R"(Camera "perspective" "float lensradius" 0.1 "float focaldistance" 2 "float frameaspectratio" 1.5 "float shutteropen" 0.2 "float shutterclose" 0.8)",
         R"(Camera "orthographic" "float screenwindow" [-1 1 -1 1])",
         R"(Scale 1 1 1 Camera "perspective" Film "rgb" "float iso" 200)",
         R"(PixelFilter "mitchell" "float B" 0.3 "float C" 0.3)",
         R"(PixelFilter "gaussian" "float sigma" 0.5)", R"(PixelFilter "sinc" "float tau" 3)"}) {
        Sweep{trial, options, " WorldBegin " + sky + ball}.run();
    }
    for (
        const char* world :
        {R"(LightSource "point" "rgb I" [1 2 3] "float scale" 2)",
         R"(LightSource "spot" "float conedeltaangle" 5 "float power" 2)",
         R"(AreaLightSource "diffuse" "spectrum L" [400 1 700 2] "float scale" 2)",
         R"(Material "conductor" "spectrum eta" [400 1 700 2] "rgb k" [1 2 3] "float roughness" 0.1)",
         R"(Material "dielectric" "float eta" 1.5 "float uroughness" 0.1 "float vroughness" 0.2)",
         R"(Material "thindielectric" "float eta" 1.5)",
         R"(Material "coateddiffuse" "float eta" 1.5 "float thickness" 0.01 "integer maxdepth" 9)",
         R"(Material "coatedconductor" "float interface.eta" 1.5 "float thickness" 0.01)",
         R"(Material "diffusetransmission" "float scale" 0.5)",
         R"(Texture "t" "float" "imagemap" "string filename" "maps/tile.ppm" "float scale" 0.1 "float udelta" 0.5 "float vscale" 2 Material "conductor" "texture displacement" "t" "texture roughness" "t")",
         R"(MakeNamedMedium "m" "string type" "homogeneous" "rgb sigma_s" [1 2 3] "float scale" 2 MediumInterface "m" "" Material "interface")"}) {
        Sweep{trial, "WorldBegin " + sky + world, " " + ball}.run();
    }
}

TEST_CASE("any number of an imported scene or mesh at its limits gives finite pixels") {
    for (const std::filesystem::path seed :
         {"pbrt/appearance.pbrt", "pbrt/shapes.pbrt", "gltf/triangle.gltf", "mitsuba/ball.xml",
          "radiance/yard.rad", "obj/house.obj", "mtl/classic.mtl", "mtl/physical.mtl"}) {
        const Trial trial(format_named(seed.parent_path().string()));
        Sweep{trial, read_file(seed_folder(seed.string()))}.run();
    }
}
// NOLINTEND(bugprone-suspicious-missing-comma)

}  // namespace balmer::test
