// Built twice: with SIMD lanes, and with the plain array that stands in for them.

#include "balmer/spectrum/spectrum.hpp"

#include <functional>
#include <string>
#include <type_traits>
#include <vector>

#include <doctest/doctest.h>

#include "balmer/spectrum/emission.hpp"

namespace balmer::test {
namespace {

#ifdef BALMER_PLAIN_SPECTRUM
static_assert(std::is_same_v<simd::Pack, float>);
#endif
static_assert(std::is_trivially_copyable_v<Spectrum>);
static_assert(sizeof(Spectrum) == wavelength_count * sizeof(float));

constexpr Spectrum::Lanes xs{-20, -3.5F, -1, -1e-3F, 0, 1e-9F, 0.25F, 0.5F,
                             1,   1.5F,  2,  3,      7, 11,    40,    80};
constexpr Spectrum::Lanes ys{3, -8, 0.5F, 9, -2, 4, 0.125F, 6, -1, 13, 2.5F, -0.3F, 5, 17, 1e3F, 1};

void check_lanes(const char* name, const Spectrum& result,
                 const std::function<double(double, double)>& scalar) {
    for (int lane = 0; lane < wavelength_count; ++lane) {
        INFO(std::string(name), " in lane ", lane);
        const double expected = scalar(xs[lane], ys[lane]);
        CHECK(std::abs(result[lane] - expected) <= 1e-6 * std::abs(expected));
    }
}

}  // namespace

TEST_CASE("arithmetic on spectra is that on each lane") {
    const Spectrum a(xs);
    const Spectrum b(ys);
    check_lanes("sum", a + b, std::plus{});
    check_lanes("difference", a - b, std::minus{});
    check_lanes("product", a * b, std::multiplies{});
    check_lanes("quotient", a / b, std::divides{});
    check_lanes("negation", -a, [](double x, double) { return -x; });
    check_lanes("over a number", a / 3.0F, [](double x, double) { return x / 3; });
    check_lanes("under a number", 3.0F / b, [](double, double y) { return 3 / y; });
    Spectrum running = a;
    running += b;
    running *= b;
    check_lanes("in place", running, [](double x, double y) { return (x + y) * y; });
}

TEST_CASE("functions of spectra are those of each lane") {
    const Spectrum a(xs);
    const Spectrum b(ys);
    check_lanes("min", min(a, b), [](double x, double y) { return std::min(x, y); });
    check_lanes("max", max(a, b), [](double x, double y) { return std::max(x, y); });
    check_lanes("sqrt", sqrt(b * b), [](double, double y) { return std::abs(y); });
    check_lanes("exp", exp(a), [](double x, double) { return std::exp(x); });
    check_lanes("exp of a vast depth", exp(Spectrum(-1e30F)), [](double, double) { return 0; });
    check_lanes("safe_sqrt", safe_sqrt(a), [](double x, double) { return x > 0 ? ::sqrt(x) : 0; });
    check_lanes("clamp", clamp_to_unit(a), [](double x, double) { return std::clamp(x, 0., 1.); });
    check_lanes("choice", if_positive(a, b, a), [](double x, double y) { return x > 0 ? y : x; });
    check_lanes("choice by NaN", if_positive(NAN, a, b), [](double, double y) { return y; });
}

TEST_CASE("every lane counts once in a sum") {
    for (int lane = 0; lane < wavelength_count; ++lane) {
        const Spectrum one = Spectrum::only(lane, 8);
        CHECK(one[lane] == 8);
        CHECK(sum(one) == 8);
        CHECK(mean(one) == 0.5F);
        CHECK(dot(one, Spectrum(ys)) == 8 * ys[lane]);
    }
    CHECK(sum(Spectrum(3)) == 48);
}

TEST_CASE("a sigmoid is the same for numbers and spectra") {
    const Sigmoid sigmoid{-3, 1.5F, 0.75F, 0.8F};
    const Spectrum nm = Spectrum(xs) * 4.0F + 460.0F;
    for (int lane = 0; lane < wavelength_count; ++lane) {
        CHECK(sigmoid(nm)[lane] == doctest::Approx(sigmoid(nm[lane])).epsilon(1e-6));
    }
    CHECK(sigmoid(595.0F) == doctest::Approx(0.8 * (0.5 + 0.75 / 1.25 / 2)).epsilon(1e-6));
}

TEST_CASE("two numbers choose a set of wavelengths, a place in its bins, and a hero") {
    std::vector<WavelengthSet> sets(wavelength_set_count);
    for (int i = 0; i < wavelength_set_count; ++i) sets[i] = {Spectrum(ys) + 400.0F + 2.0F * i, 2};
    for (const float u : {0.0F, 0.3F, 0.77F, just_below_one}) {
        const Wavelengths drawn = sample_wavelengths(sets, {u, u});
        CHECK(drawn.set == static_cast<int>(double{u} * wavelength_set_count));
        CHECK(drawn.hero == static_cast<int>(double{u} * wavelength_count));
        CHECK(drawn.nm[3] == doctest::Approx(409 + 2.0 * u * wavelength_set_count).epsilon(1e-6));
        CHECK(sum(drawn.hero_odds) == 1);
    }
}

}  // namespace balmer::test
