#include <doctest/doctest.h>

#include "balmer/import/import.hpp"
#include "balmer/preview/camera_text.hpp"

#include "scratch.hpp"

using namespace balmer;
using preview::Orbit;

namespace {

model::Scene scene_in(const char* name, const std::string& text,
                      const std::vector<std::string>& overrides = {}) {
    const test::Scratch scratch;
    return import::read_scene(scratch.write(name, text), overrides);
}

Orbit orbit_of(const model::Scene& scene, Vec3d up = {0, 0, 1}) {
    return {scene.camera.value(), 0, up, 4};
}

Orbit from_the_south() {
    return orbit_of(scene_in("a.toml", "[camera]\nposition = [0, -4, 0]\nlook_at = [0, 0, 0]\n"));
}

void wander(Orbit& orbit) {
    orbit.turn({0.7, 0.4});
    orbit.pan({0.3, -0.2});
    orbit.dolly(0.8);
    orbit.zoom(0.7);
    orbit.open_lens(2);
    orbit.focus_on(orbit.pose().point({0.1, 0.2, 2}));
}

/// The pasted scene is prepared afresh, round its own camera, as `render` would.
void check_same_rays(const PreparedScene& prepared, const CameraView& view,
                     const model::Scene& pasted) {
    const PreparedScene fresh(pasted);
    const Exposure exposure{.u_lens = {0.9F, 0.3F}, .hero_nm = 450};
    for (const Vec2f share : {Vec2f{0.5F, 0.5F}, Vec2f{0.35F, 0.2F}, Vec2f{0.6F, 0.7F}}) {
        const Vec2f raster = share * cast<float>(view.frame.resolution);
        const auto shown = view.camera.ray(view.motion_keys, raster, exposure);
        const auto again =
            fresh.scene().camera.ray(fresh.scene().geometry.motion_keys, raster, exposure);
        REQUIRE((shown && again));
        CHECK(length(shown->direction - again->direction) < 1e-5);
        CHECK(length(cast<double>(shown->origin) + prepared.world_origin() -
                     cast<double>(again->origin) - fresh.world_origin()) < 2e-5);
    }
}

std::string text_of(const model::Scene& scene) {
    return camera_text(orbit_of(scene), {PreparedScene(scene), scene.camera.value(), scene.film});
}

}  // namespace

TEST_CASE("a printed camera gives the same rays when it is pasted") {
    const std::string film = "[film]\nresolution = [600, 800]\n";
    for (const std::string keys :
         {"fov = 25\nchromatic_aberration = 0.1", "up = [0.3, 0, 1]\naperture = 0.2",
          "type = 'orthographic'\nheight = 3", "type = 'fisheye'\nfov = 200\nfills_frame = true",
          "type = 'panorama'\nlayout = 'equal-area'"}) {
        CAPTURE(keys);
        // Survey coordinates need more digits than a float has.
        const model::Scene scene = scene_in(
            "a.toml",
            film + "[camera]\nposition = [512345, 6123456, 2]\nlook_at = [512346, 6123460, 1]\n" +
                keys);
        const PreparedScene prepared(scene);
        Orbit orbit = orbit_of(scene);
        wander(orbit);
        // The second ends straight above the pivot.
        for (const double rise : {0, 9}) {
            orbit.turn({0, rise});
            const CameraView view(prepared, orbit.camera(), scene.film);
            check_same_rays(prepared, view, scene_in("b.toml", film + camera_text(orbit, view)));
        }
    }
}

TEST_CASE("so does an imported camera, through --set") {
    const std::string text = R"(Scale -0.5 0.5 0.5
LookAt 1 2 5  0 1 0  0 1 0
Camera "perspective" "float fov" 30 "float lensradius" 0.05 "float focaldistance" 3
Film "rgb" "integer xresolution" 300 "integer yresolution" 500
WorldBegin
)";
    const model::Scene scene = scene_in("a.pbrt", text);
    const PreparedScene prepared(scene);
    Orbit orbit = orbit_of(scene, {0, 1, 0});
    wander(orbit);
    const CameraView view(prepared, orbit.camera(), scene.film);
    const std::string printed = camera_text(orbit, view);
    const std::size_t start = printed.find("'camera=") + 1;
    check_same_rays(prepared, view,
                    scene_in("a.pbrt", text, {printed.substr(start, printed.rfind('\'') - start)}));
    CHECK(!test::contains(printed, "The scene's camera"));
}

TEST_CASE("so does a mirrored one, through pbrt's LookAt") {
    const std::string rest = "\nCamera \"perspective\"\nWorldBegin\n";
    const model::Scene scene = scene_in("a.pbrt", "LookAt 1 2 5  0 1 0  0 1 0" + rest);
    const PreparedScene prepared(scene);
    Orbit orbit = orbit_of(scene, {0, 1, 0});
    orbit.turn({1, 0.2});
    const CameraView view(prepared, orbit.camera(), scene.film);
    const std::string printed = camera_text(orbit, view);
    check_same_rays(prepared, view,
                    scene_in("b.pbrt", printed.substr(printed.find("LookAt")) + rest));
}

TEST_CASE("a printed camera names what TOML cannot say") {
    const auto for_pbrt = [](const std::string& camera) {
        return text_of(scene_in("a.pbrt", camera + "\nWorldBegin\n"));
    };
    CHECK(test::contains(for_pbrt("Camera \"perspective\""), "mirror image"));
    const std::string shifted =
        for_pbrt("Scale -1 1 1 Camera \"perspective\" \"float screenwindow\" [0 2 -1 1]");
    CHECK(test::contains(shifted, "shifted lens"));
    CHECK(test::contains(shifted, "oblong pixels"));
}

TEST_CASE("the scene follows the pointer") {
    Orbit orbit = from_the_south();
    SUBCASE("a drag to the right shows its left side") {
        orbit.turn({radians(90), 0});
        CHECK(length(orbit.pose().origin - Vec3d{-4, 0, 0}) < 1e-12);
        CHECK(length(orbit.pivot()) < 1e-12);
    }
    SUBCASE("a drag down shows its top, and goes no further") {
        orbit.turn({0, radians(150)});
        CHECK(length(orbit.pose().origin - Vec3d{0, 0, 4}) < 1e-12);
        orbit.turn({0, radians(-60)});
        CHECK(length(orbit.pose().origin - Vec3d{0, -std::sqrt(12), 2}) < 1e-12);
    }
    SUBCASE("a pan moves the camera the other way") {
        orbit.pan({1, 2});
        CHECK(length(orbit.pivot() - Vec3d{-1, 0, 2}) < 1e-12);
    }
}

TEST_CASE("moving in keeps the same plane sharp, and a lens closes to a pinhole") {
    Orbit orbit = from_the_south();
    orbit.open_lens(2);
    orbit.focus_on({3, 1, 2});
    CHECK(orbit.focus_distance() == doctest::Approx(5));
    orbit.dolly(0.5);
    CHECK(orbit.pose().origin.y + orbit.focus_distance() == doctest::Approx(1));
    CHECK(orbit.aperture() > 0);
    for (int i = 0; i < 5; ++i) orbit.open_lens(0.5);
    CHECK(orbit.aperture() == 0);
}
