#pragma once

#include <cmath>
#include <span>
#include <vector>

#include <fmt/core.h>

#include "balmer/import/line.hpp"
#include "balmer/model/sensor.hpp"

namespace balmer::import {

/// `count` is that of all the scene's sensors together.
inline void check_sensor_points(double count, const SourceLocation& where) {
    if (count <= model::most_sensor_points) return;
    throw InputError(where, fmt::format("the sensors would have more than {} points",
                                        model::most_sensor_points));
}

/// From six numbers, or from three and `usual_direction`.
inline model::SensorPoint sensor_point_of(std::span<const double> numbers, Vec3d usual_direction,
                                          const SourceLocation& where) {
    if (numbers.size() != 3 && numbers.size() != 6) {
        throw InputError(where, fmt::format("a point is x y z, with or without the three "
                                            "numbers of its direction, but this has {}",
                                            numbers.size()));
    }
    const Vec3d position{numbers[0], numbers[1], numbers[2]};
    if (numbers.size() == 3) return {position, usual_direction};
    const Vec3d direction{numbers[3], numbers[4], numbers[5]};
    if (length(direction) < 1e-12) throw InputError(where, "a point's direction cannot be zero");
    return {position, normalize(direction)};
}

/// Radiance's .pts. Calls `action(numbers, where)` for each line that has any.
template <class Action>
void read_point_file(const std::filesystem::path& file, Action action) {
    std::vector<double> numbers;
    StatementFile(file).for_each_line([&](Line& line) {
        for (numbers.clear(); !line.at_end();) {
            numbers.push_back(line.number());
            if (std::abs(numbers.back()) > 1e12) line.fail("this is too large");
        }
        if (!numbers.empty()) action(std::span<const double>(numbers), line.where());
    });
}

}  // namespace balmer::import
