#include <numbers>

#include "balmer/import/import.hpp"

#include "asset.hpp"

namespace balmer::test {
namespace {

model::Motion motion_of(const Asset& asset, double frames_per_second = 24) {
    return asset.read({frames_per_second}).instances.at(0).world_from_group;
}

}  // namespace

TEST_CASE("straight motion needs only its own keys, which count frames") {
    Asset asset;
    asset.animate(0, "translation", "LINEAR", {1, 3}, {0, 0, 0, 6, 0, 0});
    asset.animate(0, "rotation", "LINEAR", {1, 3}, {0, 0, 0, 1, 0, 0, -0.6F, -0.8F});
    const model::Motion motion = motion_of(asset, 30);
    CHECK(motion.keys.size() == 2);
    CHECK(near(motion.at(0).origin, {}));
    CHECK(near(motion.at(60).origin, {3, 0, 0}));
    CHECK(near(motion.at(60).x, {0.8, 0.6, 0}, 1e-6));
    CHECK(near(motion.at(999).origin, {6, 0, 0}));
}

TEST_CASE("a scene's rate and shutter reach the file that it is, or that it imports") {
    Asset asset;
    asset.animate(0, "translation", "LINEAR", {1, 3}, {0, 0, 0, 6, 0, 0});
    const Scratch scratch;
    const std::vector<std::string> overrides{"animation.fps=50", "animation.shutter=[0, 0.5]"};
    for (const auto& file : {scratch.write("a.glb", asset.glb()),
                             scratch.write("a.toml", "up = 'y'\nimports = [{file = 'a.glb'}]")}) {
        const model::Scene scene = import::read_scene(file, overrides);
        CHECK(near(scene.instances.at(0).world_from_group.at(125).origin, {4.5, 0, 0}));
        CHECK(scene.animation.shutter == Vec2d{0, 0.5});
    }
}

TEST_CASE("a step falls on its frame, though a float cannot hold its time") {
    Asset asset;
    asset.animate(0, "translation", "STEP", {0, 1 / 24.0F, 7 / 24.0F}, {0, 0, 0, 1, 0, 0, 2, 0, 0});
    const model::Motion motion = motion_of(asset);
    for (const Vec2d at : {Vec2d{0.99, 0}, {1, 1}, {6.99, 1}, {7, 2}})
        CHECK(motion.at(at.x).origin.x == at.y);
}

TEST_CASE("a cubic spline follows its polynomial") {
    Asset asset;
    // x = s³ and y = s - s² / 2, for s from 0 to 2 seconds.
    asset.animate(0, "translation", "CUBICSPLINE", {0, 2},
                  {9, 9, 9, 0, 0, 0, 0, 1, 0, 12, -1, 0, 8, 0, 0, 9, 9, 9});
    const model::Motion motion = motion_of(asset);
    for (int frame = 0; frame <= 48; ++frame) {
        const double s = frame / 24.0;
        CHECK(near(motion.at(frame).origin, {s * s * s, s - s * s / 2, 0}, 1e-4));
    }
}

TEST_CASE("meshes, cameras and lights swing round a parent that turns") {
    Asset asset;
    asset.with(R"({'nodes': [{'children': [1]}, {'mesh': 0, 'camera': 0, 'translation': [2,0,0],
                   'extensions': {'KHR_lights_punctual': {'light': 0}}}],
        'cameras': [{'type': 'perspective', 'perspective': {'yfov': 1}}],
        'extensions': {'KHR_lights_punctual': {'lights': [{'type': 'point'}]}}})");
    asset.animate(0, "rotation", "LINEAR", {0, 1}, {0, 0, 0, 1, 0, 0, 1, 0});
    const model::Scene scene = asset.read();
    for (const model::Motion& motion :
         {scene.instances.at(0).world_from_group, scene.lights.at(0).world_from_light,
          scene.camera.value_or(model::Camera{}).world_from_camera}) {
        for (int quarter = 0; quarter <= 96; ++quarter) {
            const double angle = std::numbers::pi * quarter / 96;
            CHECK(near(motion.at(quarter / 4.0).origin,
                       {2 * std::cos(angle), 2 * std::sin(angle), 0},
                       quarter % 4 == 0 ? 1e-6 : 2e-3));
        }
    }
}

TEST_CASE("a scale may pass through zero") {
    Asset asset;
    asset.animate(0, "scale", "LINEAR", {0, 1, 2, 3}, {0, 0, 0, 1, 1, 1, 1, 1, 0, 1, 1, -1});
    const model::Scene scene = asset.read();
    REQUIRE(scene.instances.size() == 2);
    for (const std::size_t i : {0, 1}) {
        for (const model::Keyframe& key : scene.instances[i].world_from_group.keys)
            CHECK(key.transform.determinant() * (i == 0 ? 1 : -1) > 0);
    }
    const auto corner = [&](std::size_t i, double frame) {
        return scene.instances[i].world_from_group.at(frame).point({1, 1, 1});
    };
    CHECK(near(corner(0, 0), {}));
    CHECK(near(corner(0, 12), {0.5, 0.5, 0.5}));
    CHECK(near(corner(0, 48), {1, 1, 0}, 1e-5));
    CHECK(near(corner(1, 48), {}));
    CHECK(near(corner(0, 60), {}));
    CHECK(near(corner(1, 60), {1, 1, -0.5}, 1e-5));
}

TEST_CASE("a track that stands still makes no motion, and the first of two plays") {
    Asset asset;
    asset.animate(0, "translation", "LINEAR", {0, 1}, {1, 2, 3, 1, 2, 3});
    asset.animate(0, "translation", "LINEAR", {0, 1}, {0, 0, 0, 1, 1, 1});
    const model::Scene scene = asset.read();
    CHECK(scene.objects.at(0).placement.at(24) == translation({1, 2, 3}));
    CHECK(contains(scene.warnings.at(0), "only the first plays"));
}

}  // namespace balmer::test
