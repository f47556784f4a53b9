#include <doctest/doctest.h>

#include "balmer/spectrum/cie.hpp"

#include "measures.hpp"

using namespace balmer;
using namespace balmer::model;
using namespace balmer::test;

namespace {

Vec3d from_xy(double x, double y) { return {x, y, 1 - x - y}; }

double normal_reflectance(const std::string& name, double nm) {
    const Metal metal = named_metal(name).value();
    const double eta = value_at(metal.eta, nm), k = value_at(metal.k, nm);
    return (square(eta - 1) + square(k)) / (square(eta + 1) + square(k));
}

}  // namespace

TEST_CASE("the Rec.709 matrix is the standard's") {
    // The luminance row of ITU-R BT.709.
    const Vec3d luminance{xyz_from_rec709.x.y, xyz_from_rec709.y.y, xyz_from_rec709.z.y};
    CHECK(largest_difference(luminance, {0.2126, 0.7152, 0.0722}) < 5e-5);
    const Vec3d white = from_xy(0.3127, 0.3290) / 0.3290;
    CHECK(largest_difference(rec709_from_xyz.vector(white), {1, 1, 1}) < 1e-14);
}

TEST_CASE("the observer and D65 are zero outside their tables") {
    CHECK(cie_xyz(555).y == 1);
    CHECK(cie_xyz(830).x > 0);
    CHECK(cie_xyz(359.9) == Vec3d{});
    CHECK(cie_xyz(830.1) == Vec3d{});
    CHECK(cie_d65(560) == 100);
    CHECK(relative_error(cie_d65(830), 60.3125) < 1e-5);
    CHECK(cie_d65(299) == 0);
}

TEST_CASE("illuminants have the chromaticities of CIE 15") {
    struct Row {
        std::string name;
        double x, y;
    };
    for (const Row& row : std::vector<Row>{{"A", 0.44758, 0.40745},
                                           {"D50", 0.34567, 0.35851},
                                           {"D55", 0.33243, 0.34744},
                                           {"D65", 0.3127, 0.3290},
                                           {"D75", 0.29903, 0.31488},
                                           {"E", 1 / 3.0, 1 / 3.0},
                                           {"D60", 0.32168, 0.33767}}) {
        CAPTURE(row.name);
        const Vec3d found = chromaticity(emission_xyz(named(row.name)));
        CHECK(largest_difference(found, from_xy(row.x, row.y)) < 1.5e-4);
    }
    // The CIE sums these at every 5 nm. Joining the points widens each peak, which shifts xy.
    for (const Row& row : std::vector<Row>{{"F1", 0.3131, 0.3371},
                                           {"F2", 0.3721, 0.3751},
                                           {"F7", 0.3129, 0.3292},
                                           {"F11", 0.3805, 0.3769},
                                           {"FL12", 0.4370, 0.4042},
                                           {"HP1", 0.5330, 0.4150},
                                           {"HP5", 0.3776, 0.3713},
                                           {"LED-B1", 0.4560, 0.4078},
                                           {"LED-B5", 0.3118, 0.3236},
                                           {"LED-RGB1", 0.4557, 0.4211},
                                           {"LED-V2", 0.3781, 0.3775}}) {
        CAPTURE(row.name);
        const Spectrum lamp = named(row.name);
        const Vec3d summed = riemann_sum(
            377.5, 782.5, 81, [&](double nm) { return cie_xyz(nm) * value_at(lamp, nm); });
        CHECK(largest_difference(chromaticity(summed), from_xy(row.x, row.y)) < 1.5e-4);
        CHECK(largest_difference(chromaticity(emission_xyz(lamp)), from_xy(row.x, row.y)) < 6e-4);
    }
}

TEST_CASE("the daylight formula gives the CIE's tables") {
    for (const int hundreds : {50, 55, 65, 75}) {
        CAPTURE(hundreds);
        const Spectrum table = named("D" + std::to_string(hundreds));
        const Spectrum formula = model::daylight(hundreds * 100 * 1.4388 / 1.4380);
        for (int nm = 300; nm <= 830; nm += 5) {
            CHECK(std::abs(value_at(formula, nm) - value_at(table, nm)) < 0.002);
        }
    }
    CHECK(value_at(named("d5500"), 400) == value_at(model::daylight(5500), 400));
}

TEST_CASE("line lamps have the colour of real ones") {
    const Spectrum sodium = named("sodium-low-pressure");
    const auto lines = emission_lines(sodium);
    REQUIRE(lines.size() == 2);
    CHECK(lines[0] == SpectrumPoint{588.995, 2 * lines[1].value});
    CHECK(lines[1].wavelength_nm == 589.592);

    // The whole measured spectrum of a clear H38HT-100, with the continuum that lines leave out.
    const Vec3d mercury = chromaticity(emission_xyz(named("mercury")));
    CHECK(largest_difference(mercury, from_xy(0.3112, 0.3829)) < 0.005);

    const Spectrum germicidal = named("mercury-low-pressure");
    CHECK(radiant_flux_watts(germicidal) < 1 / 0.9);
    CHECK(emission_lines(germicidal)[1] == SpectrumPoint{253.652, 1});
}

TEST_CASE("dielectrics have their catalogues' index and Abbe number") {
    struct Row {
        std::string name;
        double index, abbe;
    };
    const auto check = [](const Row& row, double index_tolerance, double abbe_tolerance) {
        CAPTURE(row.name);
        const Spectrum glass = named(row.name);
        const double index = value_at(glass, 587.5618);
        const double dispersion = value_at(glass, 486.1327) - value_at(glass, 656.2725);
        CHECK(std::abs(index - row.index) < index_tolerance);
        CHECK(std::abs((index - 1) / dispersion - row.abbe) < abbe_tolerance);
    };
    for (const Row& row : std::vector<Row>{{"BK7", 1.51680, 64.17},
                                           {"BAF10", 1.67003, 47.11},
                                           {"FK51A", 1.48656, 84.47},
                                           {"LASF9", 1.85025, 32.17},
                                           {"N-F2", 1.62005, 36.43},
                                           {"schott-F2", 1.62004, 36.37},
                                           {"schott-F5", 1.60342, 38.03},
                                           {"SF5", 1.67270, 32.21},
                                           {"SF10", 1.72825, 28.41},
                                           {"SF11", 1.78472, 25.76}}) {
        check(row, 1e-5, 0.01);
    }
    for (const Row& row : std::vector<Row>{{"fused-silica", 1.4585, 67.8},
                                           {"sapphire", 1.768, 72.2},
                                           {"water", 1.333, 55.7},
                                           {"diamond", 2.417, 55.3},
                                           {"acrylic", 1.491, 58},
                                           {"polycarbonate", 1.585, 27.9}}) {
        check(row, 1e-3, 0.2);
    }
    CHECK(value_at(named("SF11"), 200) == value_at(named("SF11"), 390));
}

TEST_CASE("the oxides follow their published formulas") {
    for (const double um : {0.45, 0.6, 1.5}) {
        const double u = um * um;
        const double magnesia =
            2.956362 + 0.0219577 / (u - 0.01428322) - (0.01062387 + 2.04968e-5 * u) * u;
        CHECK(relative_error(square(value_at(named("MgO"), um * 1000)), magnesia) < 1e-6);
        const double rutile = 7.197 + 0.3322 / (u - 0.0843);
        CHECK(relative_error(square(value_at(named("TiO2"), um * 1000)), rutile) < 1e-6);
    }
}

TEST_CASE("metals reflect as handbooks say") {
    CHECK(std::abs(normal_reflectance("gold", 450) - 0.39) < 0.03);
    CHECK(std::abs(normal_reflectance("Au", 700) - 0.97) < 0.01);
    CHECK(std::abs(normal_reflectance("silver", 550) - 0.96) < 0.02);
    CHECK(std::abs(normal_reflectance("aluminum", 550) - 0.92) < 0.01);
    CHECK(std::abs(normal_reflectance("AL", 830) - 0.86) < 0.02);
    CHECK(std::abs(normal_reflectance("copper", 700) - 0.95) < 0.02);
    CHECK(std::abs(normal_reflectance("tungsten", 550) - 0.50) < 0.02);
}

TEST_CASE("ColorChecker patches have BabelColor's xyY under D50") {
    const Spectrum d50 = named("D50");
    const auto check = [&](std::string_view name, Vec3d expected) {
        const Spectrum patch = named(name);
        const Vec3d xyz = riemann_sum(360, 830, 470, [&](double nm) {
            return cie_xyz(nm) * (value_at(d50, nm) * value_at(patch, nm));
        });
        const Vec3d xy = chromaticity(xyz);
        const double luminance = xyz.y * lumens_per_watt / luminous_flux_lumens(d50);
        CHECK(largest_difference({xy.x, xy.y, luminance}, expected) < 0.002);
    };
    check("colorchecker-dark-skin", {0.4325, 0.3788, 0.1034});
    check("colorchecker-blue", {0.2040, 0.1696, 0.0579});
    check("colorchecker-red", {0.5709, 0.3298, 0.1268});
    check("colorchecker-neutral-6.5", {0.3446, 0.3590, 0.3595});
}

TEST_CASE("every listed name is found, and is physical") {
    for (const std::string& name : spectrum_names()) {
        CAPTURE(name);
        CHECK(value_range(named(name)).lowest >= 0);
        CHECK(std::isfinite(value_range(named(name)).highest));
        CHECK(luminous_flux_lumens(named(name)) > 0);
    }
    for (const std::string& name : metal_names()) {
        CAPTURE(name);
        CHECK(value_range(named_metal(name).value().eta).lowest > 0);
        CHECK(value_range(named_metal(name).value().k).lowest >= 0);
    }
}

TEST_CASE("near misses are not names") {
    for (const std::string name : {"", "D", "D39", "D251", "D3999", "D25001", "D65x", "D-65",
                                   "D99999999999999", "FL", "FL13", "F0", "gold"}) {
        CAPTURE(name);
        CHECK(!named_spectrum(name));
    }
    CHECK(!named_metal(""));
    CHECK(!named_metal("BK7"));
}
