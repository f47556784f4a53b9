#include <numbers>

#include "loading.hpp"

using namespace balmer;
using doctest::Approx;
using test::load;
using test::mesh_of;
using test::near;

namespace {

model::Scene with_object(const std::string& keys) { return load("objects = [{" + keys + "}]"); }

Transformd placed(const model::Scene& scene, std::size_t object = 0, double time = 0) {
    return scene.objects.at(object).placement.at(time);
}

/// Along the side that the triangle faces, and as long as its area.
Vec3d area_vector(const model::Mesh& mesh, std::size_t triangle) {
    const auto [a, b, c] = mesh.triangles.at(triangle);
    const auto& at = mesh.positions;
    return cast<double>(cross(at[b] - at[a], at[c] - at[a])) / 2;
}

double emitted(const model::Scene& scene, std::size_t object) {
    const model::Material& material = scene.materials.at(scene.objects.at(object).material.index);
    return get<model::Emissive>(material.kind).emission.amount;
}

}  // namespace

TEST_CASE("a camera looking north in a right-handed world has east on its right") {
    const model::Camera camera =
        load(
            "camera = {position = [0, -4, 1], look_at = [0, 0, 1], fov = 30, aperture = 0.05, "
            "shutter = [0.25, 0.5]}")
            .camera.value_or(model::Camera{});
    const Transformd pose = camera.world_from_camera.at(0);
    CHECK(near(pose.x, {1, 0, 0}));
    CHECK(near(pose.y, {0, 0, 1}));
    CHECK(near(pose.point({0, 0, 4}), {0, 0, 1}));
    CHECK(get<model::Perspective>(camera.projection).fov_degrees == 30);
    CHECK(camera.lens_radius == 0.025);
    CHECK(camera.focus_distance == 4);
    CHECK(camera.shutter_open == 0.25);
    CHECK(camera.shutter_close == 0.5);
    CHECK(!load("").camera);
}

TEST_CASE("an orthographic camera in a world with y up") {
    const model::Camera camera =
        load(
            "up = 'y'\ncamera = {type = 'orthographic', height = 3, position = [0, 0, 5], "
            "look_at = [0, 0, 0]}")
            .camera.value_or(model::Camera{});
    CHECK(near(camera.world_from_camera.at(0).x, {1, 0, 0}));
    CHECK(near(camera.world_from_camera.at(0).y, {0, 1, 0}));
    CHECK(get<model::Orthographic>(camera.projection).extent == 3);
}

TEST_CASE("a camera that flies past its target keeps looking at it") {
    const model::Camera camera =
        load("camera = {position = [-9, -1, 2], look_at = [0, 0, 0], end.position = [30, -1, 1]}")
            .camera.value_or(model::Camera{});
    for (int i = 0; i <= 997; ++i) {
        const Transformd pose = camera.world_from_camera.at(i / 997.0);
        CHECK(near(pose.origin, mix(Vec3d{-9, -1, 2}, Vec3d{30, -1, 1}, i / 997.0)));
        CHECK(near(pose.z, normalize(-pose.origin), 2e-4));
    }
}

TEST_CASE("round shapes are sized and aimed") {
    const auto ball =
        load("up = 'y'\nobjects = [{shape = 'sphere', center = [1, 2, 3], radius = 2}]");
    CHECK(near(placed(ball).point({0, 0, 1}), {1, 4, 3}));
    CHECK(placed(ball).determinant() == Approx(8));
    CHECK(
        holds_alternative<model::Diffuse>(ball.materials.at(ball.objects[0].material.index).kind));

    const auto ring =
        with_object("shape = 'disc', normal = [-5, 0, 0], radius = 2, inner_radius = 1");
    CHECK(near(placed(ring).normal({0, 0, 1}), {-4, 0, 0}));
    CHECK(get<model::Disc>(ring.objects[0].shape).inner_radius == 0.5);

    const std::string tube = "shape = 'cylinder', from = [1, 0, 0], to = [1, 3, 0], radius = 1";
    CHECK(with_object(tube + ", caps = false").objects.size() == 1);
    const auto capped = with_object(tube);
    CHECK(near(placed(capped, 0).point({0, 0, 1}), {1, 3, 0}));
    CHECK(near(placed(capped, 1).normal({0, 0, 1}), {0, -1, 0}));
    CHECK(near(placed(capped, 2).normal({0, 0, 1}), {0, 1, 0}));
    CHECK(near(placed(capped, 2).origin, {1, 3, 0}));
}

TEST_CASE("a capped cylinder shares its flux by area, and keeps its luminance") {
    const std::string lamp =
        "shape = 'cylinder', from = [0, 0, 0], to = [0, 0, 2], radius = 1, scale = [1, 1, 2], "
        "material = {type = 'emissive', ";
    // The tube's area is 8 pi, and each cap's is pi.
    const auto by_flux = with_object(lamp + "lumens = 100}");
    CHECK(emitted(by_flux, 0) == Approx(80));
    CHECK(emitted(by_flux, 1) == Approx(10));
    CHECK(emitted(by_flux, 2) == Approx(10));
    CHECK(emitted(with_object(lamp + "luminance = 100}"), 2) == 100);
}

TEST_CASE("a rectangle faces along the cross product of its edges") {
    const auto scene =
        with_object("shape = 'rectangle', corner = [1, 1, 3], edges = [[0, 2, 0], [3, 0, 0]]");
    const model::Mesh& mesh = mesh_of(scene.objects.at(0));
    CHECK(near(area_vector(mesh, 0) + area_vector(mesh, 1), {0, 0, -6}));
    CHECK(near(mesh.anchor + cast<double>(mesh.positions[1]), {1, 3, 3}));
    CHECK(mesh.uvs[1] == Vec2f{1, 0});
}

TEST_CASE("a box is closed and faces outwards") {
    for (const std::string up : {"y", "z"}) {
        const auto scene =
            load("objects = [{shape = 'box', min = [1, 1, 1], max = [2, 3, 4]}]", {"up=" + up});
        const model::Mesh& mesh = mesh_of(scene.objects.at(0));
        Vec3d total;
        double volume = 0;
        for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
            const Vec3d corner = mesh.anchor + cast<double>(mesh.positions[mesh.triangles[i][0]]);
            total += area_vector(mesh, i);
            volume += dot(area_vector(mesh, i), corner) / 3;
        }
        CHECK(near(total, {}));
        CHECK(volume == Approx(6));
        CHECK(mesh.uvs.size() == mesh.positions.size());
    }
}

TEST_CASE("a concave quadrilateral is split along its inner diagonal") {
    const auto scene = with_object(
        "shape = 'mesh', vertices = [[0, 0, 0], [2, 1, 0], [4, 0, 0], [2, 3, 0]], "
        "faces = [[0, 1, 2, 3]]");
    CHECK(near(area_vector(mesh_of(scene.objects.at(0)), 0), {0, 0, 2}));
    CHECK(near(area_vector(mesh_of(scene.objects.at(0)), 1), {0, 0, 2}));
}

TEST_CASE("mesh files are shared, smoothed and recorded") {
    const auto scene = load(R"(objects = [
        {shape = 'mesh', file = 'prism.obj'}, {shape = 'mesh', file = '.\prism.obj', scale = 2},
        {shape = 'mesh', file = 'prism.obj', smooth = true}, {shape = 'mesh', file = 'red.obj'},
        {shape = 'mesh', file = 'red.obj', material = {type = 'mirror'}}])");
    CHECK(&mesh_of(scene.objects.at(0)) == &mesh_of(scene.objects.at(1)));
    CHECK(mesh_of(scene.objects.at(0)).normals.empty());
    CHECK(!mesh_of(scene.objects.at(2)).normals.empty());
    CHECK(scene.materials.at(scene.objects.at(3).material.index).name == "red");
    CHECK(holds_alternative<model::Mirror>(
        scene.materials.at(scene.objects.at(4).material.index).kind));
    std::string names;
    for (const auto& file : scene.input_files) names += file.filename().string() + ' ';
    CHECK(names == "scene.toml prism.obj red.obj red.mtl ");
}

TEST_CASE("placement scales, rotates, then translates") {
    const std::string keys = ", translate = [0, 0, 5], rotate = 90, scale = [2, 1, 1]";
    const std::string box = "shape = 'box', min = [0, 0, 0], max = [2, 2, 2]";
    const std::string mesh = "shape = 'mesh', file = 'prism.obj'";
    CHECK(near(placed(with_object(box + keys)).point({2, 1, 1}), {1, 3, 6}));
    CHECK(near(placed(with_object(mesh + keys)).point({2, 0, 0}), {0, 4, 5}));
    CHECK(
        near(placed(with_object(box + keys + ", pivot = [0, 0, 0]")).point({2, 0, 0}), {0, 4, 5}));
    CHECK(near(placed(with_object(mesh + ", rotate = [90, 0, 90]")).z, {1, 0, 0}));
    CHECK(near(placed(with_object(mesh + ", rotate = {axis = [1, 1, 1], angle = 120}")).x,
               {0, 1, 0}));
    CHECK(with_object(box + ", flip = true").objects.at(0).flipped);
    CHECK(!with_object(box + keys).objects.at(0).placement.moves());
}

TEST_CASE("an object far from the origin spins twice about its own centre") {
    const auto scene = with_object(
        "shape = 'box', min = [99, -1, -1], max = [101, 1, 1], spin = 720, move = [0, 0, 3]");
    for (int i = 0; i <= 101; ++i) {
        const double time = i / 101.0;
        const double angle = 4 * std::numbers::pi * time;
        CHECK(near(placed(scene, 0, time).x, {std::cos(angle), std::sin(angle), 0}, 1e-6));
        // A thousandth of the box's diagonal.
        CHECK(near(placed(scene, 0, time).point({100, 0, 0}), {100, 0, 3 * time}, 3.5e-3));
    }
}

TEST_CASE("instances place, spin and flip a group") {
    const auto scene = load(R"(
        groups.ball.objects = [{shape = 'sphere', center = [3, 0, 0], radius = 1}]
        instances = [{group = 'ball', rotate = 90, spin = 180}, {group = 'ball', flip = true}])");
    CHECK(scene.objects.empty());
    const model::Motion& motion = scene.instances.at(0).world_from_group;
    CHECK(near(motion.at(0).point({4, 0, 0}), {0, 4, 0}));
    CHECK(near(motion.at(1).point({4, 0, 0}), {0, 2, 0}));
    CHECK(!scene.groups.at(scene.instances.at(0).group.index).objects.at(0).flipped);
    CHECK(scene.groups.at(scene.instances.at(1).group.index).objects.at(0).flipped);
}
