#include <span>

#include "reading.hpp"

using namespace balmer;
using namespace balmer::test;

namespace {

struct Mistake {
    const char* text;
    int column;
    const char* cause;
};

/// Each text becomes the second line of a scene.
void check_mistakes(const char* before, std::span<const Mistake> mistakes, const char* after) {
    for (const Mistake& mistake : mistakes) {
        const std::string message =
            error_of(std::string(before) + '\n' + mistake.text + '\n' + after);
        INFO(std::string(mistake.text), " gave ", message);
        CHECK(contains(message, "scene.pbrt:2:" + std::to_string(mistake.column) + ": "));
        CHECK(contains(message.substr(0, message.find('\n')), mistake.cause));
    }
}

}  // namespace

TEST_CASE("mistakes before the world are named with their place") {
    const Mistake mistakes[] = {
        {R"(Camra "perspective")", 1, R"(did you mean "Camera")"},
        {R"(Camera "perspective" "float fvo" 3)", 22, R"(did you mean "fov")"},
        {R"(Camera "perspective" "integer fov" 3)", 22, "must have the type float"},
        {R"(Camera "perspective" "float fov" [1 2])", 22, "takes 1 value, not 2"},
        {R"(Camera "perspective" "float fov" 180)", 22, "less than 180"},
        {R"(Camera "perspective" "float fov" nan)", 34, "a finite number"},
        {R"(Camera "perspective" "float fov" 1e999)", 34, "a finite number"},
        {R"(Camera "perspective" "float fov" 3,5)", 34, "a number"},
        {R"(Camera "perspective" "fov" 3)", 22, "type and name"},
        {R"(Camera "perspective" "float shutterclose" 0)", 22, "shutter"},
        {R"(Camera "perspective)", 8, "no closing quote"},
        {R"(Film "rgb" "integer xresolution" 1.5)", 34, "integer"},
        {R"(Film "rgb" "integer xresolution" 0)", 12, "from 1 to 65536"},
        {R"(Film "rgb" "float cropwindow" [0 0 0 1])", 12, "no pixels"},
        {R"(Film "rgb" "float whitebalance" 500)", 12, "from 1500 to 25000"},
        {R"(ColorSpace "rec2021")", 12, R"(did you mean "rec2020")"},
        {R"(Camera "spherical" "string mapping" "cube")", 20, "unknown mapping"},
        {"LookAt 0 7 0 0 0 0 0 1 0", 20, "along the view"},
        {"Rotate 5 0 0 0", 10, "cannot be zero"},
        {"Scale 1 0 1", 1, "singular"},
        {"Translate 1 2 3 4", 17, "expected a directive"},
        {R"(Shape "sphere")", 1, "before WorldBegin"},
        {R"(Include "scene.pbrt")", 9, "includes itself"},
        {R"(Include "absent.pbrt")", 9, "cannot read"},
    };
    check_mistakes("", mistakes, "WorldBegin");
    CHECK(contains(error_of(""), "no WorldBegin"));
    CHECK(contains(error_of(R"(Film "rgb" "float iso" [ 1)"), "the end of the file"));
    CHECK(contains(error_of(std::string("WorldBegin\0", 11)), "not a text file"));
}

TEST_CASE("mistakes in the world are named with their place") {
    const Mistake mistakes[] = {
        {R"(Shape "sphere" "float radius" -1)", 16, "more than 0"},
        {R"(Shape "disk" "float innerradius" 1)", 14, "less than the radius"},
        {R"(Shape "trianglemesh" "point3 P" [0 0 0 1])", 22, "multiple of 3"},
        {R"(Shape "trianglemesh" "integer indices" [0 0 1] "point3 P" [0 0 0])", 22, "holds 1"},
        {R"(Shape "plymesh")", 1, R"(needs "string filename")"},
        {R"(Material "diffuse" "rgb reflectance" [1.1 0 0])", 20, "from 0 to 1"},
        {R"(Material "diffuse" "spectrum reflectance" [400 2 700 0])", 20, "from 0 to 1"},
        {R"(Material "diffuse" "spectrum reflectance" [700 1 400 0])", 20, "must rise"},
        {R"(Material "diffuse" "texture reflectance" "wood")", 20, "unknown spectrum texture"},
        {R"(Material "dielectric" "spectrum eta" "glass-bk7")", 23, R"(mean "glass-BK7")"},
        {R"(Texture "a" "float" "scale" "texture tex" "a" Material "conductor" "texture roughness" "a")",
         29, "contains itself"},
        {R"(NamedMaterial "gold")", 1, "unknown material"},
        {R"(ObjectInstance "tree")", 1, "unknown object"},
        {R"(LightSource "distant" "point3 to" [0 0 0])", 1, "same point"},
        {R"(LightSource "point" "spectrum I" [1000 1 1100 1])", 21, "no visible light"},
        {R"(MediumInterface "" "fog")", 20, "unknown medium"},
        {R"(MakeNamedMedium "a")", 1, R"(needs "string type")"},
        {R"(LightSource "projection")", 1, R"(needs "string filename")"},
        {R"(Shape "bilinearmesh" "integer indices" [0 0 0] "point3 P" [0 0 0])", 22, "of 4"},
        {R"(Shape "loopsubdiv" "integer levels" 13 "point3 P" [0 0 0 1 0 0 0 1 0])", 20, "limit"},
        {R"(Shape "loopsubdiv" "integer indices" [0 1 2 0 1 2] "point3 P" [0 0 0 1 0 0 0 1 0])", 20,
         "from vertex 0 to 1"},
        {R"(Shape "curve" "point3 P" [0 0 0 1 0 0 0 1 0])", 15, "takes 4 points"},
        {"AttributeBegin", 1, "no AttributeEnd"},
        {R"(ObjectBegin "a" AttributeEnd)", 17, "still open"},
        {R"(ActiveTransform EndTime Scale -1 1 1 Shape "disk")", 38, "mirrored"},
    };
    check_mistakes("WorldBegin", mistakes, R"(Shape "sphere")");
}

TEST_CASE("mistakes in a medium are named with their place") {
    const Mistake mistakes[] = {
        {R"("string preset" "Coca" "string type" "homogeneous")", 1, "unknown preset"},
        {R"("float g" 2 "string type" "homogeneous")", 1, "from -1 to 1"},
        {R"("rgb Le" [1 0 0] "string type" "homogeneous")", 1, "glows is not supported"},
        {R"("float temperature" 900 "string type" "uniformgrid")", 1, "glows is not supported"},
        {R"("float density" [1 2] "string type" "uniformgrid")", 1, "= 1 values, not 2"},
        {R"("float density" -1 "string type" "uniformgrid")", 1, "0 or more"},
    };
    check_mistakes(R"(MakeNamedMedium "a")", mistakes, R"(MediumInterface "a" WorldBegin)");
}

TEST_CASE("what would change the picture is refused by name") {
    const Mistake settings[] = {
        {R"(Camera "realistic")", 1, R"(the camera "realistic" is not supported)"},
        {R"(Integrator "ambientocclusion")", 1, "not supported"},
        {R"(Film "rgb" "float maxcomponentvalue" 5)", 12, "maxcomponentvalue"},
        {R"(Option "bool forcediffuse" true)", 8, "not supported"},
    };
    check_mistakes("", settings, "WorldBegin");
    const Mistake things[] = {
        {R"(MakeNamedMedium "a" "string type" "cloud" MediumInterface "a")", 1, "not supported"},
        {R"(Material "hair")", 1, R"(the material "hair" is not supported)"},
        {R"(Material "coateddiffuse" "rgb albedo" [1 1 1])", 26, "inside a coat"},
        {R"(AreaLightSource "diffuse" Shape "disk" "float alpha" 0)", 40, "invisible area light"},
        {R"(Scale 1 2 1 LightSource "spot")", 13, "unevenly scaled"},
    };
    check_mistakes("WorldBegin", things, R"(Shape "sphere")");
}

TEST_CASE("what pbrt only warns of gives one warning") {
    const model::Scene scene = read_world(R"(CoordSysTransform "nowhere"
        TransformBegin TransformEnd TransformBegin TransformEnd AttributeEnd)");
    REQUIRE(scene.warnings.size() == 3);
    CHECK(contains(scene.warnings[0], "scene.pbrt:2:1: "));
}
