#include "balmer/spectrum/rgb.hpp"

#include <limits>

#include <doctest/doctest.h>

#include "balmer/spectrum/cie.hpp"

#include "measures.hpp"

using namespace balmer;
using namespace balmer::model;
using namespace balmer::test;

namespace {

/// Under D65, relative to a perfect white.
Vec3d reflected_rgb(const Sigmoid& sigmoid) {
    static const Vec3d white = rec709_from_xyz.vector(emission_xyz(RgbSpectrum{}));
    const Vec3d rgb = rec709_from_xyz.vector(emission_xyz(RgbSpectrum{sigmoid}));
    return {rgb.x / white.x, rgb.y / white.y, rgb.z / white.z};
}

struct Errors {
    double mean = 0, worst = 0;
};

/// Relative to the largest channel, over a grid that takes in the cube's faces and corners.
template <class Convert>
Errors round_trip(const Convert& convert) {
    constexpr double levels[] = {0, 0.003, 0.04, 0.21, 0.5, 0.78, 0.97, 1};
    Errors errors;
    for (const double r : levels) {
        for (const double g : levels) {
            for (const double b : levels) {
                const Vec3d rgb{r, g, b};
                const double error = largest_difference(reflected_rgb(convert(rgb)), rgb) /
                                     std::max(levels[1], max_component(rgb));
                errors.mean += error / std::pow(std::size(levels), 3);
                errors.worst = std::max(errors.worst, error);
            }
        }
    }
    MESSAGE("mean ", errors.mean, ", worst ", errors.worst);
    return errors;
}

}  // namespace

TEST_CASE("constant colours give their RGB back") {
    for (const auto convert : {rgb_reflectance, rgb_unbounded}) {
        const Errors errors = round_trip([&](Vec3d rgb) { return convert(rgb).sigmoid; });
        CHECK(errors.mean < 3e-5);
        CHECK(errors.worst < 1e-4);
    }
    CHECK(largest_difference(reflected_rgb(rgb_unbounded({4000, 900, 20}).sigmoid),
                             {4000, 900, 20}) < 0.4);
}

TEST_CASE("colours from the table come close") {
    const Errors reflectance =
        round_trip([](Vec3d rgb) { return sigmoid_for_reflectance(cast<float>(rgb)); });
    CHECK(reflectance.mean < 1e-3);
    CHECK(reflectance.worst < 0.012);
    const Errors unbounded =
        round_trip([](Vec3d rgb) { return sigmoid_for_unbounded(cast<float>(rgb)); });
    CHECK(unbounded.mean < 1e-3);
    CHECK(unbounded.worst < 2e-3);
}

TEST_CASE("greys are exactly flat, and as light are D65") {
    for (const float grey : {0.0F, 1e-6F, 0.18F, 1.0F}) {
        for (const float nm : {200.0F, 555.0F, 2500.0F}) {
            CHECK(sigmoid_for_reflectance({grey, grey, grey})(nm) == grey);
            CHECK(sigmoid_for_unbounded({grey, grey, grey})(nm) == grey);
            CHECK(value_at(rgb_reflectance({grey, grey, grey}), nm) == grey);
        }
    }
    CHECK(relative_error(mean_emission(rgb_unbounded({3, 3, 3}), 450, 460),
                         3 * mean_emission(named("D65"), 450, 460) / 100) < 1e-12);
}

TEST_CASE("any input gives a finite spectrum, and a reflectance stays within 0 and 1") {
    using Limits = std::numeric_limits<float>;
    constexpr float levels[] = {
        -infinity,      -1, 0, Limits::denorm_min(), 1e-30F,   0.3F,
        just_below_one, 1,  7, Limits::max(),        infinity, Limits::quiet_NaN()};
    int failures = 0;
    const auto count = [&](const Sigmoid& sigmoid, double highest) {
        for (const float nm : {200.0F, 450.0F, 550.0F, 650.0F, 2500.0F}) {
            if (!(sigmoid(nm) >= 0 && sigmoid(nm) <= highest)) ++failures;
        }
    };
    for (const float r : levels) {
        for (const float g : levels) {
            for (const float b : levels) {
                count(sigmoid_for_reflectance({r, g, b}), 1);
                count(sigmoid_for_unbounded({r, g, b}), Limits::max());
                count(rgb_reflectance({r, g, b}).sigmoid, 1);
                count(rgb_unbounded({r, g, b}).sigmoid, Limits::max());
            }
        }
    }
    CHECK(failures == 0);
}
