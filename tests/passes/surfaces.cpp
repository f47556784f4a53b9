#include <bit>

#include "balmer/film/cryptomatte.hpp"

#include "layered.hpp"

using namespace balmer;
using namespace balmer::test;

namespace {

/// The mean coverage of a name, over all ranks.
double matte_of(const image::Picture& picture, const Text& type, const Text& name) {
    double total = 0;
    for (int rank = 0; rank < 6; ++rank) {
        const Text layer = fmt::format("crypto_{}{:02}.", type, rank / 2);
        const std::vector<float>& ids = channel(picture, layer + "rb"[rank % 2]);
        const std::vector<float>& covers = channel(picture, layer + "ga"[rank % 2]);
        for (std::size_t i = 0; i < ids.size(); ++i)
            total += std::bit_cast<std::uint32_t>(ids[i]) == cryptomatte_id(name) ? covers[i] : 0;
    }
    return total / static_cast<double>(picture.pixels.size());
}

}  // namespace

TEST_CASE("Cryptomatte ids are those of its reference tests") {
    for (const auto& [name, id] : {std::pair{"hello", 6.0705627e-17F},
                                   {"cube", -4.0846191e15F},
                                   {"sphere", 2.7901860e15F},
                                   {"plane", 3.6655762e-11F},
                                   {"равнина", -1.3192631e-25F},
                                   {"mädchen", 6.2361298e25F}})
        CHECK(std::bit_cast<float>(cryptomatte_id(name)) == id);
    // MurmurHash3 gives these two a denormal and a NaN, so their exponents' last bits are flipped.
    CHECK(cryptomatte_id("obj45") == 0x00f34d5c);
    CHECK(cryptomatte_id("obj520") == 0x7f3b01ed);
}

TEST_CASE("mattes cover what their objects, materials and assets do") {
    const image::Picture picture = layered(
        looking_down(3, 4, 32) + section("[materials.tin]", "type = 'mirror'") +
            object(ground + ", name = 'floor'") + white_sky +
            section("[[groups.coin.objects]]", "shape = 'disc', radius = 0.5, material = 'tin'") +
            section("[[instances]]", "group = 'coin', translate = [1, 1, 1], name = 'penny'") +
            section("[[instances]]", "group = 'coin', translate = [-1, 1, 1]") +
            object(card(1, 1) + ", name = 'veil'", "type = 'diffuse', opacity = 0.25"),
        {.samples = true, .cryptomatte = true}, {128});
    const double coin = exact_pi / 64;
    CHECK(matte_of(picture, "object", "penny") == within(0.005, coin));
    CHECK(matte_of(picture, "object", "coin_2") == within(0.005, coin));
    CHECK(matte_of(picture, "asset", "coin") == within(0.005, 2 * coin));
    CHECK(matte_of(picture, "material", "tin") == within(0.005, 2 * coin));
    CHECK(matte_of(picture, "object", "veil") == within(0.02, 0.25 / 16));
    CHECK(matte_of(picture, "object", "floor") == within(0.001, 1 - 2 * coin - 0.25 / 16));
    CHECK(get<Text>(picture.attributes.at("cryptomatte/f834d0a/manifest"))
              .contains(fmt::format("\"penny\":\"{:08x}\"", cryptomatte_id("penny"))));

    const std::vector<float>& counts = channel(picture, "samples.V");
    CHECK(std::ranges::min(counts) < std::ranges::max(counts));
    CHECK(mean_of(counts) == within(0.1, 128));
}

TEST_CASE("Z, P, uv and motion are those of the surface at each pixel's centre") {
    const image::Picture picture = layered(
        camera(
            "position = [0, 0, 5], look_at = [0, 0, 0], up = [0, 1, 0], fov = 90, shutter = [0, 0]",
            {8, 8}) +
            object(card(1, 4) + ", move = [1, 2, 0]") + object(card(2, 9), "type = 'pane'") +
            white_sky,
        {.depth = true, .position = true, .uv = true, .motion = true}, {1});
    // A pixel is 1 m wide at the card.
    const auto at = [&](const char* name) { return channel(picture, name)[2 * 8 + 4]; };
    for (const auto& [name, expected] : {std::pair{"Z", 4.0},
                                         {"P.X", 0.5},
                                         {"P.Y", 1.5},
                                         {"P.Z", 1},
                                         {"uv.U", 0.625},
                                         {"uv.V", 0.875},
                                         {"forward.u", 1},
                                         {"forward.v", 2},
                                         {"backward.u", -1},
                                         {"backward.v", -2}}) {
        const Text label = name;
        CHECK_MESSAGE(at(name) == within(1e-5, expected), label);
    }
    CHECK(channel(picture, "Z").front() == 1e10F);
}

TEST_CASE("albedo is the colour in daylight, seen past mirrors, and N faces the camera") {
    const Text paint = "type = 'diffuse', reflectance = { rgb = [0.6, 0.3, 0.1] }";
    const image::Picture picture =
        layered(looking_down(1, 1) +
                    object(card(0, 2) + ", flip = true", "type = 'mirror', reflectance = 0.5") +
                    object(card(2, 2), paint) +
                    light("type = 'uniform', luminance = 1, spectrum = { blackbody = 2000 }"),
                {.normal = true, .albedo = true});
    CHECK(length(mean_rgb(showing(picture, "albedo")) - Vec3d{0.3, 0.15, 0.05}) < 0.005);
    CHECK(mean_of(channel(picture, "N.Z")) == within(1e-5, 1));
}
