#include <bit>

#include "loading.hpp"

using namespace balmer;
using doctest::Approx;
using test::load;
using test::near;

namespace {

model::Medium interior_of(const std::string& keys) {
    const model::Scene scene = load("materials.m = {" + keys + "}");
    return scene.media.at(scene.materials.at(0).interior.index);
}

/// `numbers` follow the signature: encoding, size, channels.
std::string vol_file(const std::vector<std::int32_t>& numbers, const std::vector<float>& values) {
    std::string bytes = "VOL\3";
    const auto add = [&](auto value) {
        bytes.append(std::bit_cast<std::array<char, 4>>(value).data(), 4);
    };
    for (const std::int32_t number : numbers) add(number);
    for (const float corner : {-1.0F, 0.0F, 0.0F, 1.0F, 2.0F, 3.0F}) add(corner);
    for (const float value : values) add(value);
    return bytes;
}

model::Scene with_vol_file(const std::string& bytes, const std::string& more_keys = "") {
    const test::Scratch scratch;
    scratch.write("smoke.vol", bytes);
    return import::read_scene(scratch.write(
        "scene.toml",
        "materials.m = {type = 'medium', scattering = 1, density = {file = 'smoke.vol'" +
            more_keys + "}}"));
}

}  // namespace

TEST_CASE("glass and media are filled") {
    const model::Scene scene = load(
        "materials.clear = {type = 'glass', priority = 2}\n"
        "materials.fog = {type = 'medium', scattering = 0.3, anisotropy = 0.8}");
    CHECK(!scene.materials.at(0).interior);
    CHECK(scene.materials[0].priority == 2);
    CHECK(holds_alternative<model::Invisible>(scene.materials.at(1).kind));
    const model::Medium& fog = scene.media.at(scene.materials[1].interior.index);
    CHECK(model::value_at(fog.scattering, 500) == 0.3);
    CHECK(model::value_at(fog.absorption, 500) == 0);
    CHECK(fog.anisotropy == 0.8);
    CHECK(model::value_at(interior_of("type = 'glass', absorption = 40").absorption, 500) == 40);
}

TEST_CASE("Beer and Lambert's law gives back the transmittance") {
    for (const std::string colour :
         {"0.25", "0", "{rgb = [0.9, 0.02, 0.3]}", "{gaussian = [532.3, 0.2]}",
          "{table = [[500, 1], [501.1, 1], [501.3, 0], [501.5, 1], [700, 0.1]]}"}) {
        const model::Scene scene =
            load("materials.m = {type = 'diffuse', reflectance = " + colour + "}");
        const auto& wanted =
            get<model::Spectrum>(get<model::Diffuse>(scene.materials.at(0).kind).reflectance);
        const model::Spectrum absorption =
            interior_of("type = 'glass', at_distance = 0.02, transmittance = " + colour).absorption;
        double worst = 0;
        for (int step = 0; step < 47000; ++step) {
            const double nm = 360 + step * 0.01;
            const double left = std::exp(-0.02 * model::value_at(absorption, nm));
            worst = test::worse(worst, std::abs(left - model::value_at(wanted, nm)));
        }
        CHECK_MESSAGE(worst < 1e-3, colour);
    }
}

TEST_CASE("a density grid is listed, or read from a file") {
    const model::Medium listed = interior_of(
        "type = 'medium', absorption = 1, "
        "density = {size = [1, 2, 1], values = [3, 4], min = [1, 1, 1], max = [2, 3, 4]}");
    CHECK(listed.grid->values == std::vector<float>{3, 4});
    CHECK(near(listed.grid->world_from_cube.point({1, 1, 1}), {2, 3, 4}));

    const std::string bytes = vol_file({1, 3, 1, 2, 1}, {0, 1, 2, 3, 4, 5});
    const model::Scene scene = with_vol_file(bytes);
    const model::DensityGrid& grid = *scene.media.at(0).grid;
    CHECK(grid.size == Vec3<int>{3, 1, 2});
    CHECK(grid.values.at(4) == 4);
    CHECK(near(grid.world_from_cube.point({0, 1, 1}), {-1, 2, 3}));
    CHECK(scene.input_files.back().filename() == "smoke.vol");
    const model::Scene moved = with_vol_file(bytes, ", min = [5, 5, 5], max = [6, 6, 6]");
    CHECK(moved.media.at(0).grid->world_from_cube == translation({5, 5, 5}));
}

TEST_CASE("a damaged grid file is refused by name") {
    const std::vector<std::pair<std::string, std::string>> damaged{
        {"VOL\3", "not a grid"},
        {vol_file({1, 1, 1, 1, 3}, {1, 1, 1}), "one channel"},
        {vol_file({1, 2, 2, 2, 1}, {1}), "does not match"},
        {vol_file({1, -1, -1, 1, 1}, {1}), "does not match"},
        {vol_file({1, 1 << 30, 1 << 30, 1 << 30, 1}, {}), "does not match"},
        {vol_file({1, 1, 1, 1, 1}, {std::nanf("")}), "not nan"}};
    for (const auto& file : damaged) {
        const std::string message =
            test::message_of<InputError>([&] { with_vol_file(file.first); });
        CHECK(test::contains(message, "smoke.vol: "));
        CHECK(test::contains(message, file.second));
    }
}
