#include "balmer/model/motion.hpp"

#include <doctest/doctest.h>

using namespace balmer;
using namespace balmer::model;

namespace {

double difference(const Transformd& a, const Transformd& b) {
    return length(a.x - b.x) + length(a.y - b.y) + length(a.z - b.z) + length(a.origin - b.origin);
}

Motion from_to(const Transformd& a, const Transformd& b) { return {{{0, a}, {1, b}}}; }

Transformd tilt() { return rotation(normalize(Vec3d{3, -1, 2}), 0.7); }

}  // namespace

TEST_CASE("a motion gives each key exactly, and stands still outside them") {
    const Motion motion{
        {{1, tilt()}, {2, scaling({1, 2, 3}) * tilt()}, {4, translation({1, 2, 3})}}};
    for (const Keyframe& key : motion.keys) CHECK(motion.at(key.time) == key.transform);
    CHECK(motion.at(-5) == motion.keys.front().transform);
    CHECK(motion.at(9) == motion.keys.back().transform);
    CHECK(length(motion.at(2.5).origin - Vec3d{0.25, 0.5, 0.75}) < 1e-15);
    CHECK(motion.moves());
    CHECK(!Motion::fixed(tilt()).moves());
    CHECK(!from_to(tilt(), tilt()).moves());
    CHECK(from_to(tilt(), tilt()).at(0.3) == tilt());
}

TEST_CASE("translation, rotation and stretch each blend on their own, mirrored or not") {
    for (const Vec3d axis : {Vec3d{1, 0.2, 0}, Vec3d{0.1, -1, 0.3}, Vec3d{0, 0, 1}}) {
        for (const double degrees : {0.0, 1e-7, 40.0, -130.0, 179.9}) {
            for (const double mirror : {1.0, -1.0}) {
                CAPTURE(degrees);
                const auto pose = [&](double t) {
                    const Transformd stretch =
                        inverse(tilt()) * scaling({1 + 4 * t, 2 - t, 0.5}) * tilt();
                    return translation(Vec3d{1, -2, 5} * t) *
                           rotation(normalize(axis), radians(degrees) * t) * tilt() *
                           scaling({mirror, 1, 1}) * stretch;
                };
                CHECK(difference(from_to(pose(0), pose(1)).at(0.3), pose(0.3)) < 1e-13);
            }
        }
    }
}

TEST_CASE("a turn goes the short way round") {
    const auto turn = [](double degrees) { return rotation({0, 0, 1}, radians(degrees)); };
    CHECK(difference(from_to(turn(0), turn(270)).at(0.5), turn(-45)) < 1e-14);
    CHECK(difference(from_to(turn(170), turn(-170)).at(0.5), turn(180)) < 1e-14);
    const Transformd half_way = from_to({}, scaling({-1, -1, 1})).at(0.5);
    CHECK(std::min(difference(half_way, turn(90)), difference(half_way, turn(-90))) < 1e-14);
}

TEST_CASE("very unequal scales still blend") {
    const Transformd flat = scaling({1e6, 1, 1e-6});
    const Motion motion = from_to(flat, rotation({0, 1, 0}, 1) * flat);
    CHECK(difference(motion.at(0.5) * inverse(flat), rotation({0, 1, 0}, 0.5)) < 1e-9);
}
