#pragma once

#include <numbers>

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "balmer/import/import.hpp"
#include "balmer/study/measure.hpp"

#include "closeness.hpp"
#include "scratch.hpp"

namespace balmer::test {

inline constexpr double half_turn = std::numbers::pi;

/// Measures `text` as a scene file, which may name other files in `folder`.
inline study::Results measured(const std::string& text, const study::Options& options = {},
                               const Scratch& folder = {}) {
    return study::measure(import::read_scene(folder.write("study.toml", text)), options);
}

inline const std::vector<double>& column_of(const study::Results& results, std::string_view name,
                                            std::size_t sensor = 0) {
    const study::Column* column = results.sensors.at(sensor).find(name);
    REQUIRE_MESSAGE(column != nullptr, name);
    return column->values;
}

/// The largest relative error. Where nothing is expected, any light at all counts in full.
inline double worst_error(std::span<const double> values, std::span<const double> expected) {
    REQUIRE(values.size() == expected.size());
    double worst = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
        REQUIRE(std::isfinite(values[i]));
        if (values[i] != expected[i])
            worst = std::max(worst, std::abs(values[i] / expected[i] - 1));
    }
    return worst;
}

inline std::string rectangle(std::string_view corner, std::string_view along,
                             std::string_view across, std::string_view material) {
    return fmt::format(
        "[[objects]]\nshape = 'rectangle'\ncorner = [{}]\nedges = [[{}], [{}]]\nmaterial = {}\n",
        corner, along, across, material);
}

inline std::string matte(double reflectance) {
    return fmt::format("{{ type = 'diffuse', reflectance = {} }}", reflectance);
}

inline std::string sensor_at(std::string_view points, std::string_view keys = "") {
    return fmt::format("[[sensors]]\ntype = 'points'\npoints = [{}]\n{}\n", points, keys);
}

inline std::string point_light(std::string_view position, std::string_view keys) {
    return fmt::format("[[lights]]\ntype = 'point'\nposition = [{}]\n{}\n", position, keys);
}

/// A black room of 4 x 4 x 3 m with a square hole in the middle of its roof.
inline std::string roof_lit_room(double side) {
    const std::string black = matte(0);
    std::string text = rectangle("0,0,0", "4,0,0", "0,4,0", black);
    for (const char* corner : {"0,0,0", "0,4,0"})
        text += rectangle(corner, "4,0,0", "0,0,3", black);
    for (const char* corner : {"0,0,0", "4,0,0"})
        text += rectangle(corner, "0,4,0", "0,0,3", black);
    const double rim = (4 - side) / 2;
    for (const double start : {0.0, 4 - rim}) {
        if (rim == 0) break;
        text += rectangle(fmt::format("0,{},3", start), "4,0,0", fmt::format("0,{},0", rim), black);
        text += rectangle(fmt::format("{},0,3", start), fmt::format("{},0,0", rim), "0,4,0", black);
    }
    return text;
}

}  // namespace balmer::test
