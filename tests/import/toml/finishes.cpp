#include "loading.hpp"

namespace balmer::test {

TEST_CASE("films, dyes, mixes and relief say what is wrong with them") {
    const auto complains = [](const std::string& keys, std::string_view cause) {
        const std::string text = "[materials]\nm = { " + keys + " }";
        return contains(error_of(text), cause);
    };
    CHECK(complains("type = 'bubble', thickness = -1", "thickness"));
    CHECK(complains("type = 'bubble', thickness = { rgb = [1, 1, 1] }", "rgb"));
    CHECK(complains("type = 'glass', film = 300", "thickness = 400"));
    CHECK(complains("type = 'glass', film = { thickness = 1, ior = 0.5 }", "from 1 to 10"));
    CHECK(complains("type = 'conductor', metal = 'gold', coat = {}, film = {}", "film"));
    CHECK(complains("type = 'fluorescent', excitation = 1, emission = { lines = [[500, 1]] }",
                    "lines"));
    CHECK(complains("type = 'fluorescent', excitation = 1, emission = 0", "no power"));
    CHECK(complains("type = 'mix', materials = ['m', 'm']", "contains itself"));
    CHECK(complains(
        "type = 'mix', materials = [{ type = 'pane' }, { type = 'emissive', lumens = 1 }]",
        "emitter"));
    CHECK(complains("type = 'principled', iridescence = 1", "without \"film\""));
    CHECK(complains("type = 'diffuse', bump = 0.1", "a texture"));
    CHECK(
        complains("type = 'diffuse', opacity = { gradient = [0, 1], to = [0, 0] }", "must differ"));
}

TEST_CASE("a principled material takes glTF's extensions") {
    const model::Scene scene = load(
        "[materials]\nm = { type = 'principled', thin = true, dispersion = 1, specular_color = 2, "
        "film = { thickness = 300 } }");
    const auto& m = get<model::Principled>(scene.materials.at(0).kind);
    const auto at = [](const model::Input& input, double nm) {
        return model::value_at(get<model::Spectrum>(input), nm);
    };
    CHECK(m.is_thin);
    CHECK(at(m.ior, 486.13) - at(m.ior, 656.27) == doctest::Approx(0.5 / 20));
    CHECK(at(m.specular_colour, 550) == 2);
    CHECK(at(m.iridescence, 550) == 1);
    CHECK(at(m.film.thickness_nm, 550) == 300);
}

TEST_CASE("mixes nest only so deep, in whatever order they are written") {
    std::string text = "[materials]\nm0 = { type = 'diffuse' }\n";
    for (int depth = 1; depth <= model::Mix::deepest + 1; ++depth) {
        CHECK_NOTHROW(load(text));
        text += "m" + std::to_string(depth) + " = { type = 'mix', materials = ['m0', 'm" +
                std::to_string(depth - 1) + "'] }\n";
    }
    CHECK(contains(error_of(text), "over 8 deep"));
}

TEST_CASE("shares that no surface could have give a warning") {
    const auto warnings = [](const std::string& keys) {
        return load("[materials]\nm = { " + keys + " }").warnings.size();
    };
    CHECK(warnings("type = 'pane', transmittance = 0.92") == 0);
    CHECK(warnings("type = 'pane', transmittance = 0.98") == 1);
    CHECK(warnings("type = 'translucent', reflectance = 0.4, transmittance = 0.6") == 0);
    CHECK(warnings("type = 'blinn-phong', diffuse = 0.8, specular = 0.5") == 1);
}

}  // namespace balmer::test
