// The XML itself: names, includes, versions, errors and limits.

#include "reading.hpp"
#include "text_edits.hpp"

using namespace balmer;
using namespace balmer::test;

namespace {

std::string ball_of_radius(std::string_view radius) {
    return plugin("shape", "sphere", property("float", "radius", radius));
}

}  // namespace

TEST_CASE("a definition wins over a default, and the longest name is the one meant") {
    const std::string body = property("default", "r", "2") + property("default", "r2", "5") +
                             property("default", "r", "9") + ball_of_radius("$r") +
                             ball_of_radius("$r2") + ball_of_radius("$r.5");
    const model::Scene plain = read_xml(body);
    CHECK(placement_of(plain, 0).x.x == 2);
    CHECK(placement_of(plain, 1).x.x == 5);
    CHECK(placement_of(plain, 2).x.x == 2.5);
    CHECK(placement_of(read_xml(body, {}, {"r=3"})).x.x == 3);
    CHECK(contains(message_of<UsageError>([&] { read_xml(body, {}, {"q=3"}); }), "$q"));
    CHECK(contains(message_of<UsageError>([&] { read_xml(body, {}, {"r"}); }), "name=value"));
}

TEST_CASE("includes, paths, aliases and references that look ahead") {
    const Scratch scratch;
    scratch.write("parts/ball.xml", R"(<scene version="3.0.0"><include filename="paint.xml"/>
        <shape type="obj" id="Ball"><string name="filename" value="a b.obj"/><ref id="red"/></shape>
        </scene>)");
    scratch.write("parts/paint.xml", "<bsdf version='3.0.0' type='diffuse' id='Paint'/>");
    scratch.write("meshes/a b.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    const model::Scene scene = read_xml(R"(<path value="meshes"/>
        <include filename="parts\ball.xml"/><alias id="Paint" as="red"/>)",
                                        scratch);
    CHECK(scene.objects.at(0).name == "Ball");
    CHECK(scene.materials.at(scene.objects[0].material.index).name == "Paint");
    CHECK(scene.input_files.size() == 4);
    CHECK(scene.up == Vec3d{0, 1, 0});
    CHECK(!scene.camera);
}

TEST_CASE("an old file has its names and its texture mapping upgraded") {
    const Scratch scratch;
    const model::Scene scene = import::read_mitsuba(scratch.write("old.xml", R"(
        <scene version="0.6.0">
        <integrator type="path"><integer name="maxDepth" value="4"/></integrator>
        <shape type="cube"><transform name="toWorld"><translate x="3"/></transform>
          <bsdf type="dielectric"><float name="intIOR" value="1.5"/>
            <float name="extIOR" value="1.2"/></bsdf></shape>
        <shape type="cube"><bsdf type="diffuse"><texture type="checkerboard" name="reflectance">
          <float name="uscale" value="3"/><float name="uoffset" value="0.5"/>
        </texture></bsdf></shape></scene>)"));
    CHECK(scene.render.max_bounces == 3);
    CHECK(placement_of(scene).origin.x == 3);
    CHECK(model::value_at(material_of<model::Glass>(scene).ior, 550) == doctest::Approx(1.25));
    // A checkerboard has two squares to the unit.
    CHECK(as<model::CheckerTexture>(scene.textures.at(0).kind).mapping({1, 0}).x == 2 * 3 * 1.5F);
}

TEST_CASE("an unknown integrator only warns") {
    const model::Scene scene = read_xml(plugin(
        "integrator", "mine", property("integer", "max_depth", "3") + property("float", "k", "1")));
    CHECK(scene.render.max_bounces == 2);
    CHECK(scene.warnings.size() == 1);
    CHECK(!read_xml(plugin("integrator", "path")).render.max_bounces);
}

TEST_CASE("missing meshes and pictures are listed") {
    const model::Scene scene =
        read_xml(plugin("shape", "ply", property("string", "filename", "gone.ply")) +
                 plugin("emitter", "envmap", property("string", "filename", "gone.exr")));
    CHECK(scene.objects.empty());
    CHECK(scene.lights.size() == 1);
    CHECK(scene.missing_files.size() == 2);
}

TEST_CASE("errors name the file, the line and the cause") {
    const auto painted = [](const std::string& bsdf) { return plugin("shape", "cube", bsdf); };
    const std::pair<std::string, std::string> cases[] = {
        {"<shape type='cube'></shap>", "not valid XML"},
        {"<shape type='spere'/>", "did you mean \"sphere\""},
        {"<shape/>", "needs the attribute \"type\""},
        {ball_of_radius("-1"), "must be more than 0"},
        {ball_of_radius("nan"), "not a finite number"},
        {ball_of_radius("$size"), "unknown $name \"size\""},
        {plugin("shape", "sphere", property("float", "radus", "1")), "did you mean \"radius\""},
        {plugin("shape", "sphere", property("string", "radius", "1")), "must be a <float>"},
        {painted("<ref id='none'/>"), "unknown id \"none\""},
        {painted("<bsdf type='hair'/>"), "is not supported"},
        {painted(plugin("bsdf", "diffuse", property("rgb", "reflectance", "2 0 0"))),
         "from 0 to 1"},
        {painted(to_world("<scale y='0'/>")), "singular"},
        {painted(to_world("<lookat origin='0,7,0' target='0,0,0' up='0,1,0'/>")), "along the view"},
        {"<bsdf type='null' id='a'/><bsdf type='null' id='a'/>", "already used"},
        {plugin("sensor", "perspective",
                plugin("film", "hdrfilm", property("integer", "width", "1e9"))),
         "from 1 to 65536"},
        {"<include filename='scene.xml'/>", "contains itself"},
        {painted("<bsdf type='twosided' id='a'><ref id='a'/></bsdf>"), "contains itself"},
        {repeated("<bsdf type='mask'>", 100000) + repeated("</bsdf>", 100000), "over 64 deep"},
    };
    for (const auto& [body, cause] : cases) {
        const std::string message = xml_error(body);
        CAPTURE(message);
        CHECK(contains(message, "scene.xml:2:"));
        CHECK(contains(message, cause));
    }
}

TEST_CASE("text that doubles at each step is refused") {
    const Scratch scratch;
    std::string defaults = property("default", "n0_", "0123456789");
    scratch.write("0.xml", "<scene/>");
    for (int i = 1; i <= 40; ++i) {
        defaults += property("default", fmt::format("n{}_", i), fmt::format("$n{0}_$n{0}_", i - 1));
        scratch.write(fmt::format("{}.xml", i),
                      "<scene>" + repeated(fmt::format("<include filename='{}.xml'/>", i - 1), 2) +
                          "</scene>");
    }
    CHECK(contains(xml_error(defaults), "over 8 MiB"));
    CHECK(contains(xml_error("<include filename='40.xml'/>", scratch), "over 8 MiB"));
}
