#include <map>
#include <numbers>

#include "balmer/model/named_spectra.hpp"
#include "balmer/spectrum/cie.hpp"

#include "loading.hpp"

using namespace balmer;
using doctest::Approx;
using test::load;
using test::mesh_of;
using test::near;

namespace {

/// The volume of a prism's mesh. It checks that every edge has exactly one that runs back along it.
double enclosed_volume(const model::Scene& scene) {
    const model::Mesh& mesh = mesh_of(scene);
    std::map<std::array<float, 6>, int> unmatched;
    double volume = 0;
    for (const auto& corners : mesh.triangles) {
        const auto at = [&](int i) { return mesh.positions[corners[i % 3]]; };
        volume += dot(at(0), cross(at(1), at(2))) / 6;
        for (int i = 0; i < 3; ++i) {
            const Vec3f a = at(i), b = at(i + 1);
            ++unmatched[{a.x, a.y, a.z, b.x, b.y, b.z}];
            --unmatched[{b.x, b.y, b.z, a.x, a.y, a.z}];
        }
    }
    for (const auto& edge : unmatched) CHECK(edge.second == 0);
    return volume;
}

model::Scene prism(const std::string& keys) {
    return load("objects = [{shape = 'prism', from = [0, 0, 1], " + keys + "}]");
}

model::Scene lens(const std::string& keys) {
    return load("objects = [{shape = 'lens', axis = [1, 0, 0], diameter = 6, " + keys + "}]");
}

/// A point of a lens's face in the world, with the face's cut rounded as the renderer keeps it.
Vec3d on_face(const model::Object& face, bool at_rim) {
    const auto* cap = get_if<model::Sphere>(&face.shape);
    const double cut = cap != nullptr ? static_cast<float>(cap->z_min) : 0;
    const Vec3d middle{0, 0, cap != nullptr ? 1.0 : 0.0};
    return face.placement.at(0).point(at_rim ? Vec3d{std::sqrt(1 - cut * cut), 0, cut} : middle);
}

Vec3d facing_of(const model::Object& face) {
    return normalize(face.placement.at(0).normal({0, 0, face.flipped ? -1.0 : 1.0}));
}

}  // namespace

TEST_CASE("a prism is closed, faces outwards and has its volume") {
    CHECK(enclosed_volume(prism("to = [0, 3, 5], side = 2")) == Approx(5 * std::sqrt(3)));
    CHECK(enclosed_volume(prism("to = [0, 0, 0], radius = 1, sides = 6")) ==
          Approx(1.5 * std::sqrt(3)));
    const std::string clockwise_l = "[[0, 0], [0, 2], [1, 2], [1, 1], [2, 1], [2, 0], [0, 0]]";
    CHECK(enclosed_volume(prism("to = [0, 0, 3], polygon = " + clockwise_l)) == Approx(6));
}

TEST_CASE("a level prism rests on a face, and an upright one's polygon is its plan") {
    const auto has_corner = [](const model::Scene& scene, Vec3d corner) {
        const auto& mesh = mesh_of(scene);
        return std::ranges::any_of(mesh.positions, [&](Vec3f position) {
            return near(mesh.anchor + cast<double>(position), corner, 1e-6);
        });
    };
    CHECK(has_corner(prism("to = [4, 0, 1], radius = 1"), {4, 0, 2}));
    CHECK(has_corner(prism("to = [0, 0, 2], polygon = [[5, 0], [7, 1], [5, 3]]"), {7, 1, 2}));
}

TEST_CASE("a lens's faces meet its rim, face outwards and share a material") {
    for (const std::string radii :
         {"[5, -5]", "[-5, 5]", "[4, 9]", "['flat', -3]", "[9e3, 'flat']"}) {
        INFO(radii);
        const model::Scene scene = lens("material.type = 'glass', thickness = 4, radii = " + radii);
        REQUIRE(scene.objects.size() == 3);
        const Transformd rim = scene.objects[2].placement.at(0);
        for (const int side : {0, 1}) {
            const model::Object& face = scene.objects[side];
            const Vec3d outward{2.0 * side - 1, 0, 0};
            CHECK(near(on_face(face, false), outward * 2.0));
            CHECK(near(facing_of(face), outward));
            const Vec3d edge = inverse(rim).point(on_face(face, true));
            CHECK(near({std::hypot(edge.x, edge.y), edge.z, 0}, {1, 1.0 * side, 0}));
            CHECK(face.material == scene.objects[2].material);
        }
    }
}

TEST_CASE("a lens's faces have their radii, and may leave no rim") {
    for (const double radius : {5.0, 5e3, 5e6}) {
        const model::Scene scene =
            lens("thickness = 2, radii = [" + std::to_string(radius) + ", -5]");
        const Transformd face = scene.objects.at(0).placement.at(0);
        CHECK(length_squared(face.x) / length(face.z) == Approx(radius).epsilon(1e-6));
        CHECK(scene.objects.size() == (radius == 5 ? 2 : 3));
    }
}

TEST_CASE("a glowing lens shares its flux by area") {
    const model::Scene scene =
        lens("thickness = 2, radii = [5, 'flat'], material = {type = 'emissive', watts = 25}");
    // Over pi: the cap is 2 R h, the disc r², and the rim 2 r h.
    const double areas[] = {10, 9, 6};
    for (int i = 0; i < 3; ++i) {
        const model::Material& material = scene.materials.at(scene.objects.at(i).material.index);
        CHECK(get<model::Emissive>(material.kind).emission.amount == Approx(areas[i]));
    }
}

TEST_CASE("a paraboloid reflects its axis to its focus") {
    for (const std::string size : {"radius = 4", "depth = 2"}) {
        const Transformd bowl =
            load("objects = [{shape = 'paraboloid', vertex = [0, 0, 1], focal_length = 2, " + size +
                 "}]")
                .objects.at(0)
                .placement.at(0);
        CHECK(near(bowl.point({1, 0, 1}), {4, 0, 3}));
        const Vec3d normal = normalize(bowl.normal({1, 0, -1}));
        const Vec3d reflected = Vec3d{0, 0, -1} + normal * (2 * normal.z);
        CHECK(near(normalize(Vec3d{0, 0, 3} - bowl.point({0.5, 0, 0.25})), reflected));
    }
}

TEST_CASE("a plane's coordinates are metres from its point") {
    const model::Scene scene = load("up = 'y'\nobjects = [{shape = 'plane', point = [0, -1, 0]}]");
    CHECK(holds_alternative<model::Plane>(scene.objects.at(0).shape));
    CHECK(near(scene.objects[0].placement.at(0).point({2, 0, 1}), {2, 0, 0}));
}

TEST_CASE("wide cameras") {
    const auto camera = [](const std::string& keys) {
        return load("camera = {position = [0, 0, 0], look_at = [1, 0, 0], " + keys + "}")
            .camera.value_or(model::Camera{});
    };
    const model::Camera fisheye =
        camera("type = 'fisheye', fov = 220, fills_frame = true, chromatic_aberration = 0.02");
    CHECK(get<model::Fisheye>(fisheye.projection).fov_degrees == 220);
    CHECK(get<model::Fisheye>(fisheye.projection).fills_frame);
    CHECK(fisheye.measured_side == model::FrameSide::shorter);
    CHECK(fisheye.chromatic_aberration == 0.02);
    CHECK(get<model::Panorama>(camera("type = 'panorama', layout = 'equal-area'").projection)
              .layout == SphereLayout::equal_area);
}

TEST_CASE("white balance makes its lamp white, and no brighter") {
    const std::vector<std::pair<std::string, model::Spectrum>> lamps{
        {"2700", model::BlackbodySpectrum{2700}},
        {"9000", model::daylight(9000)},
        {"'F11'", model::named_spectrum("F11").value_or(model::Spectrum{})}};
    for (const auto& [text, spectrum] : lamps) {
        const Vec3d xyz = model::emission_xyz(spectrum);
        const Transformd balance = load("film.white_balance = " + text).film.white_balance;
        CHECK(near((rec709_from_xyz * balance).vector(xyz / xyz.y), {1, 1, 1}));
    }
}

TEST_CASE("a projector's picture is upright, and not mirrored") {
    const model::Light light =
        load(
            "lights = [{type = 'projector', position = [0, -3, 1], look_at = [0, 0, 1], "
            "file = 'wood.png', lumens = 900}]")
            .lights.at(0);
    CHECK(near(light.world_from_light.at(0).point({1, 2, 3}), {1, 0, 3}));
    CHECK(get<model::ProjectorLight>(light.kind).emission.amount == 900);
    CHECK(get<model::ProjectorLight>(light.kind).fov_degrees == 30);
}
