#include "balmer/model/extent.hpp"
#include "balmer/model/staging.hpp"

#include "loading.hpp"

using namespace balmer;

namespace {

const std::string office = "[[imports]]\nfile = 'office.obj'\nunit = 'mm'\nup = 'z'\n";
const std::string repainted = office + "materials.'*' = { type = 'diffuse' }\n";

const model::Material& material_of(const model::Scene& scene, const model::Object& object) {
    return scene.materials.at(object.material.index);
}

}  // namespace

TEST_CASE("an import that is kilometres high warns, unless its unit is given") {
    const std::string bare =
        "[[imports]]\nfile = 'office.obj'\nup = 'z'\n"
        "materials.'*' = { type = 'diffuse' }\n";
    const std::vector<std::string> warnings = test::load(bare).warnings;
    REQUIRE(warnings.size() == 1);
    CHECK(test::contains(warnings[0], "scene.toml:1:1: this import is 3 km high"));
    CHECK(test::load(bare + "unit = 'm'").warnings.empty());
    CHECK(test::load(repainted).warnings.empty());
}

TEST_CASE("an import is scaled, turned upright and placed") {
    const model::Extent level = extent_of(test::load(repainted + "translate = [1, 0, 0]"));
    CHECK(test::near(level.lower, {1, 0, 0}));
    CHECK(test::near(level.upper, {6, 4, 3}));
    const model::Extent turned = extent_of(test::load("up = 'y'\n" + repainted + "scale = 2"));
    CHECK(test::near(turned.lower, {0, 0, -8}));
    CHECK(test::near(turned.upper, {10, 6, 0}));
}

TEST_CASE("the heights of an import's bumps shrink with it, and the scene's own do not") {
    const test::Scratch scratch;
    scratch.write("tiles.pbrt", R"(WorldBegin
        Texture "tiles" "float" "checkerboard"
        Material "diffuse" "texture displacement" "tiles"
        Shape "sphere")");
    const model::Scene scene = import::read_scene(scratch.write("scene.toml", R"(
        materials.own = { type = "diffuse", bump = { checker = [0, 0.1] } }
        imports = [{ file = "tiles.pbrt", unit = "mm" }])"));
    CHECK(material_of(scene, scene.objects.at(0)).relief.value().strength == doctest::Approx(1e-3));
    CHECK(scene.materials.front().relief.value().strength == 1);
}

TEST_CASE("rules pick imported objects by their own names or their materials'") {
    const model::Scene scene = test::load(repainted + R"(remove = ["Chair*", "Panel"]
        materials.Window = { type = "pane" }
        objects."Wall [104]" = { holdout = true }
        objects.Carpet = { material = { type = "mirror" } })");
    REQUIRE(scene.objects.size() == 3);
    CHECK(holds_alternative<model::Mirror>(material_of(scene, scene.objects[0]).kind));
    CHECK(scene.objects[0].visibility.is_plain());
    CHECK(holds_alternative<model::Diffuse>(material_of(scene, scene.objects[1]).kind));
    CHECK(scene.objects[1].visibility.matte == Matte::holdout);
    CHECK(holds_alternative<model::Pane>(material_of(scene, scene.objects[2]).kind));
    CHECK(material_of(scene, scene.objects[2]).name == "Window");
}

TEST_CASE("each import keeps its own materials") {
    const model::Scene scene = test::load(R"(materials.own = { type = "mirror" }
        imports = [{ file = "red.obj" }, { file = "red.obj", materials.red = "own" }])");
    REQUIRE(scene.objects.size() == 2);
    CHECK(holds_alternative<model::Diffuse>(material_of(scene, scene.objects[0]).kind));
    CHECK(holds_alternative<model::Mirror>(material_of(scene, scene.objects[1]).kind));
}

TEST_CASE("an import's errors name their cause") {
    CHECK(test::contains(test::error_of(repainted + "materials.Windo = { type = 'pane' }"),
                         "scene.toml:6:11: unknown material \"Windo\"; did you mean \"Window\"?"));
    CHECK(test::contains(
        test::error_of(repainted +
                       "keyframes = [{ frame = 0, scale = 1 }, { frame = 9, scale = 2 }]\n"
                       "[[luminaires]]\nfile = 'panel.ies'\nreplaces = 'Panel'"),
        "cannot replace what moves"));
    CHECK(test::contains(test::error_of(office + "materials.Window = { type = 'pane' }"),
                         "office.obj:1:8: cannot read"));
    CHECK(test::contains(test::error_of("imports = [{ file = 'scene.toml' }]"),
                         "cannot be imported"));
    CHECK(test::contains(test::error_of("imports = [{ files = ['red.obj', 'red.obj'] }]"),
                         "only Radiance"));
}

TEST_CASE("drawn panels become luminaires that lie as they did") {
    const model::Scene scene = test::load(repainted + R"([[luminaires]]
        file = "panel.ies"
        area = { box = [1, 0.2, 0.02] }
        replaces = "Panel")");
    CHECK(scene.objects.size() == 4);
    const std::vector<Transformd>& poses = scene.luminaires.at(0).world_from_luminaire;
    REQUIRE(poses.size() == 2);
    CHECK(test::near(poses[0].origin, {1, 2, 2.93}));
    CHECK(test::near(poses[0].x, {0, 1, 0}));
    CHECK(test::near(poses[0].z, {0, 0, 1}));
    CHECK(test::near(poses[1].origin, {4, 2, 2.99}));
    CHECK(test::near(poses[1].x, {1, 0, 0}));
}

TEST_CASE("replacing one instance leaves the others, and a flat fitting shines from its face") {
    const model::Scene scene = test::load(R"(
        groups.sign.objects = [{ shape = "disc", radius = 0.1, normal = [1, 0, 0] }]
        instances = [{ group = "sign" }, { group = "sign", name = "lit", translate = [0, 2, 0] }]
        luminaires = [{ file = "panel.ies", replaces = "lit" }])");
    REQUIRE(scene.instances.size() == 1);
    CHECK(scene.groups.at(scene.instances[0].group.index).objects.size() == 1);
    const Transformd pose = scene.luminaires.at(0).world_from_luminaire.at(0);
    CHECK(test::near(pose.origin, {0, 2, 0}));
    CHECK(test::near(pose.z, {-1, 0, 0}));
}

TEST_CASE("a name picks from what the rules before it have left") {
    const std::string signs = R"(
        groups.sign.objects = [{ shape = "disc", radius = 0.1, name = "face" },
                               { shape = "sphere", radius = 0.1, name = "post" }]
        instances = [{ group = "sign", name = "a1" }, { group = "sign", name = "a10" },
                     { group = "sign", name = "b" }, { group = "sign", name = "c" }]
    )";
    const auto replacing = [&](std::initializer_list<std::string> names) {
        std::string text = signs;
        for (const std::string& name : names)
            text += "[[luminaires]]\nfile = 'panel.ies'\nreplaces = '" + name + "'\n";
        return text;
    };
    const model::Scene scene = test::load(replacing({"a1", "f*e", "*0"}));
    REQUIRE(scene.luminaires.size() == 3);
    CHECK(scene.luminaires[0].world_from_luminaire.size() == 1);
    CHECK(scene.luminaires[1].world_from_luminaire.size() == 3);
    CHECK(scene.luminaires[2].world_from_luminaire.size() == 1);
    REQUIRE(scene.instances.size() == 2);
    CHECK(scene.instances[0].name == "b");
    const std::vector<model::Object>& left =
        scene.groups.at(scene.instances[0].group.index).objects;
    REQUIRE(left.size() == 1);
    CHECK(left[0].name == "post");

    const std::string error = test::error_of(replacing({"face", "face"}));
    CHECK(test::contains(error, "unknown object or material \"face\""));
    CHECK_FALSE(test::contains(error, "did you mean \"face\""));
}

TEST_CASE("a framed model touches the margins of any frame, wherever it lies") {
    for (const char* more :
         {"translate = [1e5, 0, 0]", "scale = 1e-3\n[film]\nresolution = [9, 40]"}) {
        const model::Scene scene = test::load(repainted + more);
        const model::Camera camera = framing_camera(scene).value();
        const Vec2d frame = cast<double>(scene.film.resolution);
        const double pixel =
            std::tan(radians(get<model::Perspective>(camera.projection).fov_degrees) / 2) /
            std::min(frame.x, frame.y);
        model::Extent seen;
        trace_outline(scene, [&](Vec3d world) {
            const Vec3d p = inverse(camera.world_from_camera.at(0)).point(world);
            seen.add(Vec3d{p.x / p.z / pixel / frame.x, p.y / p.z / pixel / frame.y, p.z});
        });
        CHECK(seen.lower.z > 0);
        CHECK(std::max(seen.upper.x, seen.upper.y) == doctest::Approx(0.88));
        CHECK(std::min(seen.lower.x, seen.lower.y) == doctest::Approx(-0.88));
    }
}

TEST_CASE("a lone ball is framed in the middle, and fills the view") {
    const model::Camera camera =
        framing_camera(test::load("[[objects]]\nshape = 'sphere'\nradius = 1")).value();
    const Vec3d centre = inverse(camera.world_from_camera.at(0)).origin;
    const double half_view = radians(get<model::Perspective>(camera.projection).fov_degrees) / 2;
    CHECK(std::hypot(centre.x, centre.y) < 1e-9);
    const double fill = std::tan(std::asin(1 / length(centre))) / std::tan(half_view);
    CHECK(fill == doctest::Approx(0.88));
}
