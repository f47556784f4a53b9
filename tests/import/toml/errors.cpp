#include "loading.hpp"

using namespace balmer;
using test::contains;
using test::error_of;

namespace {

/// `keys` has a ^ before the place that the error must point at.
struct Mistake {
    std::string keys, cause;
};

void check_mistakes(const std::string& before, const std::string& after,
                    const std::vector<Mistake>& mistakes) {
    for (const auto& [keys, cause] : mistakes) {
        std::string line = before;
        line.append(keys).append(after);
        const std::size_t column = line.find('^');
        const std::string message = error_of("# first line\n" + line.erase(column, 1));
        INFO(line);
        INFO(message);
        CHECK(contains(message, "scene.toml:2:" + std::to_string(column + 1) + ": "));
        CHECK(contains(message, cause));
    }
}

}  // namespace

TEST_CASE("mistakes in the document") {
    check_mistakes("", "",
                   {{"^camra.fov = 3", "did you mean \"camera\"?"},
                    {"up = ^'x'", "unknown up axis"},
                    {"up = ^z", "straight quotes"},
                    {"up = ^2024-01-01", "not a date"},
                    {"up = \"a\\^wood.png\"", "single quotes"},
                    {"^[objects]", "[[objects]]"},
                    {"materials.type = ^'diffuse'", "[materials.NAME]"},
                    {"materials.'émaillé'.type = ^3", "must be text"},
                    {"film.resolution = [64, ^1.5]", "whole number"},
                    {"film.resolution = ^[65536, 65536]", "at most"},
                    {"film.crop = ^[[0.5, 0], [0.5, 1]]", "no pixels"},
                    {"film.filter = ^'gauss'", "did you mean \"gaussian\"?"},
                    {"film.white_balance = ^900", "from 1500 to 25000"},
                    {"film.white_balance = ^'sodium-low-pressure'", "made white"},
                    {"render.spp = ^0", "positive"},
                    {"groups.g = ^{}", "no objects"},
                    {"instances = [{group = ^'g'}]", "unknown group"}});
    CHECK(contains(error_of("a = " + std::string(99, '[') + std::string(99, ']')), "64 deep"));
    std::string long_key;
    for (int i = 0; i < 200000; ++i) long_key += "a.";
    CHECK(contains(error_of(long_key + "a = 1"), "scene.toml:1: keys and lists are nested"));
    CHECK(error_of("# " + long_key).empty());
    CHECK(contains(error_of("film = {exposure = 1,\n}"), "must close on the line"));
}

TEST_CASE("mistakes in a camera") {
    check_mistakes("camera = {position = [0, 0, 1], ", "}",
                   {{"^lookat = [1, 0, 0]", "did you mean \"look_at\"?"},
                    {"look_at = ^[0, 0, 1]", "must differ"},
                    {"look_at = ^[0, 0, 0]", "looks along its up"},
                    {"look_at = [1, 0, 1], up = ^[-2, 0, 0]", "looks along its up"},
                    {"look_at = [1, 0, 0], fov = ^180", "to 179.9"},
                    {"look_at = [1, 0, 0], height = ^2", "needs type = \"orthographic\""},
                    {"look_at = [1, 0, 0], type = 'fisheye', aperture = ^1", "or \"orthographic\""},
                    {"type = 'panorama', chromatic_aberration = ^0.1", "or \"fisheye\""},
                    {"look_at = [1, 0, 0], shutter = ^[1, 0]", "closes before"},
                    {"look_at = [1, 0, 0], end.position = ^[3.3, 0, 1]", "on its way"}});
}

TEST_CASE("mistakes in an object") {
    check_mistakes(
        "objects = [", "}]",
        {{"{^shap = 'sphere', radius = 1", "did you mean \"shape\"?"},
         {"{shape = ^'spere'", "did you mean \"sphere\"?"},
         {"^{radius = 1", "needs the key \"shape\""},
         {"^{shape = 'sphere'", "needs the key \"radius\""},
         {"{shape = 'sphere', ^raduis = 1", "did you mean \"radius\"?"},
         {"{shape = 'sphere', radius = ^-1", "must be positive, not -1"},
         {"{shape = 'sphere', radius = ^nan", "finite"},
         {"{shape = 'sphere', radius = ^'1'", "must be a number, not the text"},
         {"{shape = 'sphere', radius = 1, center = [0, ^inf, 0]", "finite"},
         {"{shape = 'sphere', radius = 1, center = ^[0, 0]", "a list of 3, not a list of 2"},
         {"{shape = 'sphere', radius = 1, scale = [1, ^0, 1]", "zero"},
         {"{shape = 'sphere', radius = 1, material = ^'x'", "unknown material"},
         {"{shape = 'disc', radius = 1, normal = ^[0, 0, 0]", "cannot be zero"},
         {"{shape = 'disc', radius = 1, inner_radius = ^1", "less than"},
         {"{shape = 'box', min = [0, 0, 0], max = ^[1, 0, 1]", "every axis"},
         {"{shape = 'cylinder', radius = 1, from = [0, 0, 0], to = ^[0, 0, 0]", "must differ"},
         {"{shape = 'rectangle', corner = [0, 0, 0], edges = ^[[1, 0, 0], [2, 0, 0]]", "parallel"},
         {"{shape = 'plane', material = ^{type = 'emissive', luminance = 1}", "endless plane"},
         {"{shape = 'paraboloid', focal_length = 1, radius = 1, depth = ^1", "not both"},
         {"{shape = 'mesh', file = ^'absent.obj'", "No such file"},
         {"{shape = 'mesh', file = 'prism.obj', faces = ^[]", "not both"},
         {"{shape = 'mesh', vertices = [[0, 0, 0], [1, 0, 0], [0, 1, 0]], faces = [[1, 2, ^3]]",
          "from 0 to 2"}});
}

TEST_CASE("mistakes in a prism or a lens") {
    check_mistakes("objects = [{shape = 'prism', from = [0, 0, 0], to = [0, 0, 1], ", "}]",
                   {{"side = 1, sides = ^2", "from 3"},
                    {"polygon = ^[[0, 0], [1, 0]]", "3 to 4096 corners"},
                    {"polygon = ^[[0, 0], [1, 0], [2, 0]]", "no area"},
                    {"polygon = [[0, 0], [1, 1], ^[1, 0], [0, 1]]", "meets the one from corner 0"},
                    {"polygon = [[0, 0], [1, 0], [1, 1]], sides = ^3", "not both"}});
    check_mistakes("objects = [{shape = 'lens', diameter = 6, ", "}]",
                   {{"thickness = ^1.9, radii = [5, -5]", "at least 2"},
                    {"thickness = 9, radii = [5, ^-2.9]", "cannot span"},
                    {"thickness = 1, radii = [^0, 5]", "or \"flat\""}});
}

TEST_CASE("mistakes in a medium") {
    check_mistakes("materials.m = ", "}",
                   {{"^{type = 'medium'", "needs \"scattering\""},
                    {"^{type = 'glass', transmittance = 0.5", "needs the key \"at_distance\""},
                    {"{type = 'glass', absorption = 1, transmittance = ^0.5", "not both"},
                    {"{type = 'glass', at_distance = ^1", "does nothing without"},
                    {"{type = 'glass', absorption = ^-1", "from 0"},
                    {"{type = 'glass', priority = ^0.5", "whole number"},
                    {"{type = 'medium', scattering = 1, anisotropy = ^1", "to 0.999"},
                    {"{type = 'emissive', watts = 1, surface = ^{type = 'medium', scattering = 1}",
                     "cannot hold a medium"}});
    check_mistakes("materials.m = {type = 'medium', scattering = 1, density = ", "}}",
                   {{"{size = [2, 1, 1], values = ^[1]", "a list of 2, not a list of 1"},
                    {"{size = [1, 1, 1], values = [^-1]", "from 0"},
                    {"^{size = [1, 1, 1], values = [1]", "needs the key \"min\""},
                    {"{file = ^'absent.vol'", "No such file"}});
}

TEST_CASE("mistakes in a material") {
    check_mistakes(
        "materials.m = ", "}",
        {{"{type = 'diffuse', reflectance = ^1.2", "from 0 to 1"},
         {"{type = 'diffuse', reflectance.rgb = [^255, 0, 0]", "from 0 to 1"},
         {"{type = 'diffuse', reflectance = ^[1, 0, 0]", "{ rgb ="},
         {"{type = 'diffuse', reflectance = ^{daylight = 5000}", "must stay from 0 to 1"},
         {"{type = 'diffuse', reflectance = ^'BK7'", "is a refractive index"},
         {"{type = 'diffuse', reflectance = ^'gold'", "is a metal"},
         {"{type = 'diffuse', reflectance.lines = ^[[500, 1]]", "only emission"},
         {"{type = 'diffuse', reflectance.table = [[^0.4, 1], [0.7, 1]]", "µm"},
         {"{type = 'diffuse', reflectance.table = [[500, 1], ^[400, 1]]", "must rise"},
         {"{type = 'diffuse', reflectance.^imag = 'wood.png'", "did you mean \"image\"?"},
         {"{type = 'diffuse', reflectance.image = ^'absent.png'", "No such file"},
         {"{type = 'diffuse', reflectance = {image = 'wood.png', scale = ^4}", "\"tiles\""},
         {"{type = 'glass', ior = ^'F11'", "is a light's spectrum"},
         {"{type = 'glass', ior = ^'SF111'", "did you mean \"SF11\"?"},
         {"{type = 'glass', ior = ^0", "positive"},
         {"{type = 'glass', ior.sellmeier = [^[1, 0.25]]", "infinite at 500 nm"},
         {"{type = 'glass', roughness.checker = [0, ^'F11']", "must be a number"},
         {"{type = 'coated', ior = ^0.9", "at least 1"},
         {"{type = 'conductor', metal = ^'golt'", "did you mean \"gold\"?"},
         {"{type = 'conductor', metal = 'gold', k = ^2", "not both"},
         {"^{type = 'conductor', eta = 1", "needs the key \"k\""},
         {"^{type = 'emissive'", "watts, lumens, ppf, luminance"},
         {"{type = 'emissive', ^lumen = 1", "did you mean \"lumens\"?"},
         {"{type = 'emissive', watts = 1, lumens = ^1", "not both"},
         {"{type = 'emissive', watts = 1, surface = ^'m'", "itself be emissive"},
         {"{type = 'emissive', watts = 1, pattern = ^2", "must be a texture"},
         {"{type = 'emissive', spectrum = 0, watts = ^1", "no power"},
         {"{type = 'emissive', spectrum.lines = [[254, 1]], lumens = ^1", "no visible power"},
         {"{type = 'emissive', spectrum.lines = [[730, 1]], ppf = ^1", "400 to 700"}});
}

TEST_CASE("mistakes in a light") {
    check_mistakes("lights = [{", "}]",
                   {{"type = 'point', position = [0, 0, 0], ^lux = 1", "unknown key"},
                    {"type = 'spot', position = [0, 0, 0], look_at = ^[0, 0, 0]", "must differ"},
                    {"type = 'distant', lux = 1, direction = ^[0, 0, 0]", "cannot be zero"},
                    {"type = 'projector', position = [0, 0, 0], direction = ^[0, 0, -1]", "\"up\""},
                    {"type = 'uniform', luminance = ^-1", "from 0"},
                    {"type = 'gradient', zenith = 0, horizon = 0, lux = ^1", "black"}});
}

TEST_CASE("mistakes in a sky") {
    const std::string place = "model = 'physical', latitude = 0, longitude = 0, time_zone = 0, ";
    check_mistakes(
        "lights = [", "}]",
        {{"{type = 'sky', model = ^'overcats'", "did you mean \"overcast\"?"},
         {"{type = 'sky', model = 'cie', lux = 1, number = ^17", "from 1 to 16"},
         {"^{type = 'sky', model = 'cie', lux = 1, number = 12", "needs the sun's position"},
         {"{type = 'sky', model = 'physical', lux = ^1", "takes no \"lux\""},
         {"{type = 'sky', model = 'perez', lux = 1, direct_irradiance = ^1", "with \"sun_lux\""},
         {"{type = 'sky', model = 'perez', diffuse_irradiance = ^9999, direct_irradiance = 1",
          "from 0 to 3000"},
         {"{type = 'sky', " + place + "sun_altitude = ^5", "both place the sun"},
         {"{type = 'sky', " + place + "date = ^'2026-02-29'", "such as 2026-06-21"},
         {"{type = 'sky', " + place + "date = ^2026-06-21T12:00:00", "such as 2026-06-21"},
         {"{type = 'sky', " + place + "date = 2026-06-21, time = ^14.30", "24-hour clock"},
         {"{type = 'sky', " + place + "date = 2026-06-21, time = ^'2:30 pm'", "24-hour clock"}});
}

TEST_CASE("a mistake in a keyframe is pointed at") {
    check_mistakes(
        "objects = [{shape = 'sphere', radius = 1, ", "}]",
        {{"keyframes = [{frame = 2, rotate = 0}, {frame = ^2, rotate = 9}]", "later than"},
         {"keyframes = [{frame = 2, ^radius = 3}]", "radius"},
         {"keyframes = [^{frame = 2}]", "needs one of these keys"},
         {"keyframes = [{frame = 2, scale = 1, interpolation = ^'smoth'}]", "smooth"},
         {"keyframes = [{frame = 2, scale = 1}, {frame = 3, scale = ^-1}]", "through zero"},
         {"keyframes = [{frame = 2, scale = 1}, {frame = 3, scale = ^0}]", "leaves nothing"},
         {"scale = 1, keyframes = [{frame = 3, scale = ^[1, 2, 3]}]", "same form"},
         {"scale = ^1, keyframes = [{frame = 0, scale = 2}]", "both here and"},
         {"keyframes = [{frame = 0, scale = 2}], spin = ^9", "not both"}});
}
