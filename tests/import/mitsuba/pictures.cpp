// Emitters, BSDFs and media, rendered where the answer has a closed form.

#include "balmer/render/render.hpp"
#include "balmer/spectrum/cie.hpp"

#include "reading.hpp"

using namespace balmer;
using namespace balmer::test;

namespace {

/// The luminance that is seen looking down z at (`x`, 0).
double seen(const std::string& body, double x = 0, const Scratch& scratch = {}) {
    const std::string film = property("integer", "width", "4") + property("integer", "height", "4");
    const std::string view = to_world(fmt::format(
        "<scale value='0.001'/><lookat origin='{0},0,5' target='{0},0,0' up='0,1,0'/>", x));
    const PreparedScene scene(read_xml(
        plugin("sensor", "orthographic", view + plugin("film", "hdrfilm", film)) + body, scratch));
    const image::Picture picture = render(scene, {.samples_per_pixel = 4096}).picture;
    double total = 0;
    for (const Vec3f pixel : picture.pixels) total += xyz_from_rec709.vector(cast<double>(pixel)).y;
    return total / static_cast<double>(picture.pixels.size());
}

doctest::Approx about(double value) { return within(0.01, value); }

std::string card(const std::string& bsdf = "") { return plugin("shape", "rectangle", bsdf); }

std::string sky(const std::string& radiance = "") {
    return plugin("emitter", "constant", radiance);
}

std::string from_above() { return to_world("<lookat origin='0,0,1' target='0,0,0' up='0,1,0'/>"); }

}  // namespace

TEST_CASE("emitters keep Mitsuba's units") {
    CHECK(seen(sky(property("float", "radiance", "3"))) == about(3));
    CHECK(seen(sky(property("spectrum", "radiance", "3"))) == about(3));
    CHECK(seen(sky(property("spectrum", "radiance", "360:2, 830:2"))) == about(2));
    CHECK(seen(sky(property("rgb", "radiance", "4, 2, 1"))) ==
          about(4 * 0.2126 + 2 * 0.7152 + 0.0722));
    // Platinum, as it freezes, has 60 cd/cm² by the old definition of the candela.
    const std::string platinum = "<spectrum type='blackbody' name='radiance'>" +
                                 property("float", "temperature", "2041.4") + "</spectrum>";
    CHECK(seen(sky(platinum)) == about(6e5 / 683 / 106.75));
    CHECK(seen(card(plugin("emitter", "area"))) == about(1));

    for (const char* kind : {"point", "spot", "directional"}) {
        CAPTURE(kind);
        CHECK(seen(card() + plugin("emitter", kind, from_above())) == about(0.5 / pi));
    }
}

TEST_CASE("a projector lights a screen evenly") {
    const Scratch scratch;
    scratch.write("white.ppm", "P6 1 1 255\n\xFF\xFF\xFF");
    const std::string projector =
        plugin("emitter", "projector",
               from_above() + property("float", "fov", "90") +
                   "<texture type='bitmap' name='irradiance'>" +
                   property("string", "filename", "white.ppm") + "</texture>");
    CHECK(seen(card() + projector, 0, scratch) == about(0.5));
    CHECK(seen(card() + projector, 0.9, scratch) == about(0.5));
}

TEST_CASE("what BSDFs return of an even sky") {
    const auto returned = [](std::string_view kind, const std::string& body) {
        return seen(sky() + card(plugin("bsdf", kind, body)));
    };
    const std::string tint = property("float", "specular_reflectance", "0.3");
    CHECK(returned("conductor", tint) == about(0.3));
    CHECK(returned("conductor", tint + property("float", "eta", "1") +
                                    property("float", "k", "2")) == about(0.15));

    // Index 1.5 reflects 0.04 square on, and sends 0.596 of diffuse light back down.
    const std::string coat =
        property("float", "int_ior", "1.5") + property("string", "ext_ior", "vacuum");
    CHECK(returned("plastic", coat) == about(0.04 + 0.96 * 0.5));
    CHECK(returned("plastic", coat + property("boolean", "nonlinear", "true")) ==
          about(0.04 + 0.96 * 0.5 * (1 - 0.596) / (1 - 0.5 * 0.596)));

    const std::string grey = plugin("bsdf", "diffuse");
    const std::string weight = property("float", "weight", "0.2");
    CHECK(returned("mask", grey + property("float", "opacity", "0.8")) == about(0.6));
    CHECK(returned("blendbsdf", weight + grey + plugin("bsdf", "null")) == about(0.6));
    CHECK(returned("blendbsdf", weight + grey + plugin("bsdf", "conductor")) == about(0.6));
}

TEST_CASE("a medium dims by Beer's law") {
    const std::string ink = "<medium type='homogeneous' name='interior'>" +
                            property("float", "albedo", "0") + property("float", "sigma_t", "0.1") +
                            property("float", "scale", "2") + "</medium>";
    CHECK(seen(sky() + plugin("shape", "cube", plugin("bsdf", "null") + ink)) ==
          about(std::exp(-0.4)));
}
