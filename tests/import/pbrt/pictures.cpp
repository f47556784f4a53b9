// The lights and the camera that map directions to a picture.

#include <numbers>

#include "reading.hpp"

using namespace balmer;
using namespace balmer::test;

TEST_CASE("goniometric and projection lights") {
    const Scratch scratch;
    scratch.write("slide.png", "");
    const model::Scene scene = read_world(R"(Translate 1 2 3
        LightSource "goniometric" "string filename" "slide.png" "float scale" 2 "rgb I" [3 3 3]
        LightSource "projection" "string filename" "slide.png" "float fov" 20 "float scale" 2
            "float power" 50)",
                                          scratch);
    const auto& lamp = as<model::GoniometricLight>(scene.lights.at(0).kind);
    CHECK(lamp.emission.unit == model::Unit::candela);
    CHECK(lamp.emission.amount == doctest::Approx(6));
    CHECK(lamp.file.encoding.has_value());
    CHECK(near(scene.lights[0].world_from_light.at(0).point({0, 0, 1}), {1, 3, 3}));
    CHECK(near(scene.lights[0].world_from_light.at(0).vector({1, 0, 0}), {1, 0, 0}));

    const auto& projector = as<model::ProjectorLight>(scene.lights.at(1).kind);
    CHECK(projector.emission.unit == model::Unit::lumens);
    CHECK(projector.emission.amount == 100);
    CHECK(projector.fov_degrees == 20);
    CHECK(scene.lights[1].world_from_light.at(0) == translation({1, 2, 3}));
}

TEST_CASE("a spherical camera sees along pbrt's directions") {
    constexpr Vec2f place{0.1F, 0.3F};
    const auto seen = [&](const std::string& parameters) {
        const model::Camera camera =
            camera_of(read(R"(Camera "spherical" )" + parameters + " WorldBegin"));
        const Vec3f in_layout = direction_at(as<model::Panorama>(camera.projection).layout, place);
        const Vec3f in_camera{-in_layout.y, in_layout.z, in_layout.x};
        return camera.world_from_camera.at(0).vector(cast<double>(in_camera));
    };
    const double azimuth = 2 * std::numbers::pi * place.x, polar = std::numbers::pi * place.y;
    const Vec3d equirectangular{std::sin(polar) * std::cos(azimuth), std::cos(polar),
                                std::sin(polar) * std::sin(azimuth)};
    CHECK(length(seen(R"("string mapping" "equirectangular")") - equirectangular) < 1e-6);
    const Vec3d equal_area = cast<double>(direction_at(SphereLayout::equal_area, place));
    CHECK(near(seen(""), {equal_area.x, equal_area.z, equal_area.y}));
}
