#include <doctest/doctest.h>

#include "balmer/import/import.hpp"
#include "balmer/import/spectrum_file.hpp"

#include "scratch.hpp"

namespace {

using namespace balmer;
using import::SpectrumUse;
using test::contains;
using Points = std::vector<model::SpectrumPoint>;

import::SpectrumFile read(const std::string& text, const import::SpectrumRequest& request = {},
                          const std::string& name = "spectrum.csv") {
    const test::Scratch scratch;
    return import::read_spectrum_file(scratch.write(name, text), request);
}

Points points_of(const std::string& text, const import::SpectrumRequest& request = {}) {
    return read(text, request).spectrum.points;
}

std::string error_of(const std::string& text, const import::SpectrumRequest& request = {},
                     const std::string& name = "spectrum.csv") {
    return test::message_of<InputError>([&] { read(text, request, name); });
}

const Points three{{400, 0.25}, {500, 0.5}, {600, 0.75}};

std::string formula_file(int formula, const std::string& coefficients) {
    return "DATA:\n  - type: formula " + std::to_string(formula) +
           "\n    wavelength_range: 0.4 0.7\n    coefficients: " + coefficients + "\n";
}

const std::string gold =
    "DATA:\n  - type: tabulated nk\n    data: |\n        0.4 1.5 2\n        0.6 0.25 3\n";

}  // namespace

TEST_CASE("a table reads the same however it was saved") {
    for (const std::string text : {
             "400 0.25\n500 0.5\n600 0.75",
             "\uFEFF400,0.25\r\n500,0.5\r\n600,0.75\r\n\r\n",
             "400, .25,\r500, +5e-1,\r600, 0.75,\r",
             "400,0;0,25\n500,0;5,0E-01\n600,0;0,75\n;\n",
             "  400,0   0,25\n  500,0   0,5\n  600,0   0,75\n",
             "\"400\",\"0,25\"\n\"500\",\"0,5\"\n\"600\",\"0,75\"\n",
             "600\t0.75\n500\t0.5\n\n# a gap\n400\t0.25\n",
             "Lamp 3 of 12\n2 scans at 25 degrees\n>>>Begin\n400 0.25\n500 0.5\n600 0.75\n>>>End\n",
             "CCT\t3000\nR1\t91\nR2\t93\n400nm\t0.25\n500nm\t0.5\n600nm\t0.75\n",
             "Purity [%],41.5\n400,0.25\n500,0.5\n600,0.75\n",
             "S 400[nm],0.25\nS 600[nm],0.75\n\nS 400[nm],0.25\nS 500[nm],0.5\nS 600[nm],0.75\n",
             "0.4 0.25\n0.5 0.5\n0.6 0.75\n",
             "Wavelength (\xB5m),T (%)\n0.4,25\n0.5,50\n0.6,75\n",
             "Y Units: Reflectance (percent)\n\n400 25\n500 50\n600 75\n",
             "pixel,wavelength,power\n1,400,0.25\n2,500,0.5\n3,600,0.75\n",
             "Wave;Dark;T\n[nm];[counts];[%]\n400;-3;25\n500;8;50\n600;2;75\n",
             "nm,v\n300,NaN\n400,0.25\n450,\n500,0.5\nnm,v\n600,0.75\n",
         }) {
        CAPTURE(text);
        CHECK(points_of(text) == three);
    }
}

TEST_CASE("thousands are read if they are plain to see, and refused if not") {
    for (const std::string row : {"500;1,456.5", "500;1.456,5", "500;1\u00A0456,5"}) {
        CHECK(points_of("400;980\n" + row)[1].value == 1456.5);
    }
    CHECK(points_of("400,980.5\n500,456.5\n")[1].value == 456.5);
    CHECK(contains(error_of("400;980\n500;1,456\n"), "csv:2: \"1,456\" may be thousands"));
}

TEST_CASE("a column is chosen by its heading, or else by its place") {
    const std::string table = "nm,Warm,7,Cool\n400,1,2,3\n500,4,5,6\n";
    CHECK(contains(error_of(table), R"(choose one of "Warm", "7", "Cool" with --set column=)"));
    CHECK(points_of(table, {.column = "cool"})[1].value == 6);
    CHECK(points_of(table, {.column = "7"})[1].value == 5);
    CHECK(points_of(table, {.column = "2"})[1].value == 4);
    CHECK(contains(error_of(table, {.column = "1"}), "has no spectrum \"1\""));
    CHECK(points_of("wl,a,wl,b\n400,1,410,2\n500,3,510,4\n", {.column = "b"}) ==
          Points{{410, 2}, {510, 4}});
    CHECK(contains(error_of("400 1\n500 2\n\n400 3\n500 4\n"), "holds 2 spectra"));
}

TEST_CASE("spectra may run along rows") {
    std::string head = "SampleID\tSAMPLE_NAME\tRGB_R", grey = "1\tgrey\t9", ramp = "2\tramp\t9";
    for (int i = 0; i < 10; ++i) {
        head += "\tnm" + std::to_string(400 + 10 * i);
        grey += "\t0.5";
        ramp += "\t0." + std::to_string(i);
    }
    const std::string text = "BEGIN_DATA_FORMAT\n" + head +
                             "\nEND_DATA_FORMAT\nNUMBER_OF_SETS\t2\n" + "BEGIN_DATA\n" + grey +
                             "\n" + ramp + "\nEND_DATA\n";
    CHECK(contains(error_of(text), R"("grey", "ramp")"));
    CHECK(points_of(text, {.column = "ramp"})[3] == model::SpectrumPoint{430, 0.3});
    CHECK(points_of(text, {.column = "1"}).back() == model::SpectrumPoint{490, 0.5});
}

TEST_CASE("photons become energy, and absorbance transmittance") {
    for (const std::string head : {"nm,µmol/m2/s/nm\n", "\"REM: tube (QNTM)\"\n"}) {
        const Points points = points_of(head + "400,1\n800,1\n");
        CHECK(points[0].value == doctest::Approx(119.6266 / 400));
        CHECK(points[1].value == doctest::Approx(119.6266 / 800));
    }
    CHECK(points_of("PPFD [umol/m2/s],9\n\n400,1\n800,1\n")[0].value == 1);
    CHECK(contains(error_of("Photon meter\n400,1\n800,1\n"), "--set unit=\"photons\""));
    CHECK(points_of("nm,Absorbance\n400,1\n800,2\n")[1].value == doctest::Approx(0.01));
}

TEST_CASE("noise is cut off, and anything more needs a key") {
    const import::SpectrumRequest ratio{.use = SpectrumUse::ratio};
    CHECK(points_of("400 -0.002\n500 1.003\n", ratio) == Points{{400, 0}, {500, 1}});
    CHECK(contains(error_of("400 20\n500 80\n", ratio), "--set unit=\"percent\""));
    CHECK(contains(error_of("400 -1\n500 3\n"), "--set clamp=true"));
    CHECK(points_of("400 -1\n500 3\n", {.clamp = true})[0].value == 0);
    CHECK(contains(error_of("1 5\n2 6\n3 7\n"), "--set wavelength_unit="));
    CHECK(contains(error_of("4000 5\n5000 6\n"), "--set wavelength_unit="));
    CHECK(points_of("4000 5\n5000 6\n", {.nm_per_wavelength_unit = 0.1})[0].wavelength_nm == 400);
}

TEST_CASE("a damaged table is refused at its line") {
    CHECK(contains(error_of("nm,v\n400,#DIV/0!\n410,1\n420,1\n"), "csv:2: expected a number"));
    CHECK(contains(error_of("400,1\n410,1\n420,x\n430,1\n"), "csv:3: expected a number"));
    CHECK(contains(error_of("400,1\n410,1\n42O,1\n430,1\n"), "csv:3: this line is among"));
    CHECK(contains(error_of("400,1\n410,1\n420,0,5\n430,1\n"), "csv:3: this row has more"));
    CHECK(contains(error_of("400,1\n410,1\n405,2\n430,1\n"), "csv:3: wavelengths must keep"));
    CHECK(contains(error_of("400,1\n410,1e99\n"), "csv:2: this figure is out of range"));
    CHECK(contains(error_of("Energy (eV),v\n0.5,1\n3,1\n"), "must be against wavelength"));
    CHECK(contains(error_of(""), "found no spectrum"));
}

TEST_CASE("TM-27 is read") {
    const auto document = [](const std::string& last) {
        return "<?xml version=\"1.0\"?>\n<IESTM2714 xmlns=\"iestm2714\"><SpectralDistribution>\n"
               "<SpectralQuantity>transmittance</SpectralQuantity>\n"
               "<SpectralData wavelength=\"400.0\">0.25</SpectralData>\n"
               "<SpectralData wavelength=\"500\"> 0.5 </SpectralData>\n"
               "<SpectralData wavelength=\"600\">" +
               last + "</SpectralData>\n</SpectralDistribution></IESTM2714>";
    };
    const import::SpectrumFile file = read(document("0.75"), {}, "a.SPDX");
    CHECK(file.spectrum.points == three);
    CHECK(file.use == SpectrumUse::ratio);
    CHECK(contains(error_of(document("?"), {}, "a.spdx"), "a.spdx:6:"));
    CHECK(contains(error_of(document("<"), {}, "a.spdx"), "a.spdx:6: this is not valid XML"));
}

TEST_CASE("each of refractiveindex.info's formulas gives its index") {
    // Coefficients that give round terms at 0.5 µm.
    const std::pair<std::string, double> formulas[] = {
        {"0.5 1 0.3", std::sqrt(1.5 + 0.25 / 0.16)},
        {"0.5 1 0.05", std::sqrt(1.5 + 1.25)},
        {"2 0.1 -2 1 2", std::sqrt(2.65)},
        {"2 1 2 0.3 2 0.1 0 0.05 1 0.4 2", std::sqrt(2 + 0.25 / 0.16 + 0.5 + 0.1)},
        {"1.4 0.01 -2", 1.44},
        {"0.001 0.1 104", 1.002},
        {"1.5 0.0222 0.049284 0.4 1.6 6.4", 2.9},
        {"0.1 0.08 0.05 0.2", std::sqrt(2.0)},
        {"2 0.1 0.05 0.1 0.3 0.06", std::sqrt(2.7)}};
    for (int i = 0; i < 9; ++i) {
        const import::SpectrumFile file = read(formula_file(i + 1, formulas[i].first), {}, "a.yml");
        CHECK(model::value_at(file.spectrum, 500) == doctest::Approx(formulas[i].second));
    }
    CHECK(contains(error_of(formula_file(3, "-1"), {}, "a.yml"), "a.yml:4: this gives no index"));
    CHECK(contains(error_of(gold + "        0.7 1\n", {}, "a.yml"), "a.yml:6: expected 3 numbers"));
    CHECK(contains(error_of("DATA: [", {}, "a.yml"), "not valid YAML"));
}

TEST_CASE("n and k go to the keys that want them") {
    const std::string exported = "wl,n\n0.4,1.5\n0.6,0.25\n\nwl,k\n0.4,2\n0.6,3\n";
    for (const auto& [text, name] : {std::pair(gold, "a.yml"), std::pair(exported, "a.csv")}) {
        CHECK(read(text, {.use = SpectrumUse::index}, name).spectrum.points[1].value == 0.25);
        CHECK(read(text, {.use = SpectrumUse::extinction}, name).spectrum.points[1].value == 3);
        CHECK(contains(error_of(text, {.use = SpectrumUse::ratio}, name), "a refractive index"));
    }
}

TEST_CASE("one reader gives each request its own column and unit") {
    const test::Scratch scratch;
    const auto file = scratch.write("paints.csv", "nm,a,b\n400,1,20\n700,3,40\n");
    import::SpectrumReader reader;
    const auto last_value = [&](const import::SpectrumRequest& request) {
        return reader.read(file, request).spectrum.points.back().value;
    };
    CHECK(last_value({.column = "b", .unit = import::SpectrumUnit::percent}) == 0.4);
    CHECK(last_value({.column = "a"}) == 3);
    CHECK(last_value({.column = "b"}) == 40);
}

TEST_CASE("a scene finds spectra beside itself, and is told which key to add") {
    const test::Scratch scratch;
    const auto lamp = scratch.write("data/lampe é.CSV", "nm;a;b\n400;1;2\n700;3;4\n");
    scratch.write("Au.yml", gold);
    const auto file = scratch.write("scene.toml", R"([[objects]]
shape = "sphere"
radius = 1
material = { type = "conductor", metal = { file = "Au.yml" } }
[[lights]]
type = "point"
position = [0, 0, 3]
lumens = 1
spectrum = { file = 'data\lampe é.CSV' }
)");
    const std::string error = test::message_of<InputError>([&] { import::read_scene(file); });
    CHECK(contains(error, "scene.toml:9:"));
    CHECK(contains(error, "column = \"a\""));

    const model::Scene scene = import::read_scene(file, {{"lights.0.spectrum.column=b"}});
    const auto& light = get<model::PointLight>(scene.lights[0].kind);
    CHECK(model::value_at(light.emission.spectrum, 550) == 3);
    const auto& conductor = get<model::Conductor>(scene.materials.back().kind);
    const auto& index = get<model::ComplexIndex>(conductor.optics);
    CHECK(model::value_at(get<model::Spectrum>(index.k), 500) == 2.5);
    CHECK(std::ranges::count(scene.input_files, lamp) == 1);
}
