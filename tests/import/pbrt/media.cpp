#include "reading.hpp"

using namespace balmer;
using namespace balmer::test;
using doctest::Approx;

TEST_CASE("shapes, lights and the camera take the media of their graphics state") {
    const model::Scene scene = read(R"(
        MediumInterface "" "air" Camera "perspective"
        MakeNamedMedium "air" "string type" "homogeneous" "float g" 1 "float scale" 3
            "spectrum sigma_a" [400 1 600 2]
        WorldBegin
        LightSource "point"
        AttributeBegin MediumInterface "milk" "air" Material "interface" Shape "sphere" AttributeEnd
        MediumInterface "milk" Material "" AreaLightSource "diffuse" Shape "sphere"
        MakeNamedMedium "milk" "string type" "homogeneous" "string preset" "Wholemilk")");
    CHECK(!scene.render.nests_solids);
    const auto [milk, air] = scene.objects.at(0).media;
    CHECK(camera_of(scene).medium == air);
    CHECK(scene.lights.at(0).medium == air);
    CHECK(scene.objects.at(1).media.inside == milk);
    CHECK(scene.objects.at(1).media.outside == milk);
    CHECK_NOTHROW(material_of<model::Invisible>(scene, 0));
    CHECK_NOTHROW(material_of<model::Invisible>(scene, 1));
    CHECK(contains(scene.warnings.at(0), "gives no light"));

    const model::Medium& thin = scene.media.at(air.index);
    CHECK(model::value_at(thin.absorption, 500) == 1.5);
    CHECK(model::value_at(thin.scattering, 500) == 1);
    CHECK(thin.scale == 3);
    CHECK(thin.anisotropy == 0.99);
    CHECK(model::value_at(scene.media.at(milk.index).scattering, 540) ==
          Approx(3.21).epsilon(0.03));
}

TEST_CASE("a grid fills its box in the space where it was made") {
    const model::Scene scene = read_world(R"(Translate 0 0 5
        MakeNamedMedium "smoke" "string type" "uniformgrid" "integer nx" 2 "integer nz" 2
            "float density" [0 1 2 3] "point3 p0" [1 0 0] "point3 p1" [-1 3 4]
        Identity MediumInterface "smoke" "" Shape "sphere")");
    const model::DensityGrid& grid = *scene.media.at(0).grid;
    CHECK(grid.size == Vec3<int>{2, 1, 2});
    CHECK(grid.values == std::vector<float>{0, 1, 2, 3});
    CHECK(near(grid.world_from_cube.point({0, 0, 0}), {-1, 0, 5}));
    CHECK(near(grid.world_from_cube.point({1, 1, 1}), {1, 3, 9}));
    CHECK(!scene.objects.at(0).media.outside);
}
