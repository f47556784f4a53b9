#include "sensor_points.hpp"

#include <fmt/core.h>

#include "balmer/import/point_file.hpp"

namespace balmer::import::scene_file {
namespace {

void check_room(double count, const Context& context, const SourceLocation& where) {
    check_sensor_points(count + static_cast<double>(context.sensor_points), where);
}

/// Where points face if they do not say so themselves.
class Facing {
public:
    Facing(const Fields& fields, Vec3d otherwise)
        : aim_(fields.find_one_of({"direction", "look_at"})), otherwise_(otherwise) {}

    model::SensorPoint at(Vec3d position) const {
        if (aim_ == nullptr) return {position, otherwise_};
        if (aim_->key == "direction") return {position, aim_->direction()};
        const Vec3d offset = aim_->triple() - position;
        if (length(offset) < any_size.lowest) aim_->fail("a point cannot look at itself");
        return {position, normalize(offset)};
    }

    /// From three numbers, or six with the direction.
    model::SensorPoint of(std::span<const double> numbers, const SourceLocation& where) const {
        const model::SensorPoint point = sensor_point_of(numbers, otherwise_, where);
        if (numbers.size() == 3) return at(point.position);
        if (aim_ != nullptr) {
            aim_->fail(
                fmt::format("the point at {} has a direction of its own, so \"{}\" cannot "
                            "be given",
                            to_string(where), aim_->key));
        }
        return point;
    }

private:
    const Value* aim_;
    Vec3d otherwise_;
};

/// The widest step that EN 12464-1 allows. A long, narrow area goes by its width.
double standard_spacing(Vec2d sides) {
    const auto [shorter, longer] = std::minmax(sides.x, sides.y);
    return std::min(0.2 * std::pow(5, std::log10(longer >= 2 * shorter ? shorter : longer)), 10.0);
}

Vec2d cell_counts(const Fields& fields, Vec2d sides) {
    const Value* given = fields.find_one_of({"spacing", "count"});
    if (given != nullptr && given->key == "count") {
        const auto counts = given->items(2);
        constexpr Range allowed{1, model::most_sensor_points};
        return cast<double>(Vec2i{counts[0].integer(allowed), counts[1].integer(allowed)});
    }
    Vec2d step = Vec2d{1, 1} * standard_spacing(sides);
    if (given != nullptr && !given->is_text()) {
        step = given->number_or_pair(any_size);
    } else if (given != nullptr && given->text() != "EN 12464-1") {
        given->must_be("a length, or \"EN 12464-1\"");
    }
    // A side that is a whole number of steps must not gain a cell by rounding.
    constexpr double allowance = 1 - 1e-9;
    return {std::ceil(sides.x / step.x * allowance), std::ceil(sides.y / step.y * allowance)};
}

/// The rectangle within its border.
model::SensorGrid grid_area(const Fields& fields) {
    const auto edges = fields.at("edges").items(2);
    model::SensorGrid grid{fields.at("corner").triple(), {edges[0].triple(), edges[1].triple()}};
    if (std::abs(dot(edges[0].direction(), edges[1].direction())) > 1e-2)
        fields.fail({"edges"}, "a grid's edges must be at right angles");
    const double border = fields.number("border", {0, any_size.highest}, 0);
    for (Vec3d& edge : grid.edges) {
        if (length(edge) <= 2 * border) fields.fail({"border"}, "the border leaves no area");
        const Vec3d inset = normalize(edge) * border;
        grid.corner += inset;
        edge = edge - inset * 2;
    }
    return grid;
}

}  // namespace

void read_sensor_points(const Fields& fields, model::Sensor& sensor, Context& context) {
    const Facing facing(fields, context.up());
    const Value& source = fields.one_of({"points", "file"});
    if (source.key == "file") {
        read_point_file(source.input_file(),
                        [&](std::span<const double> numbers, const SourceLocation& where) {
                            sensor.points.push_back(facing.of(numbers, where));
                            check_room(static_cast<double>(sensor.points.size()), context, where);
                        });
    } else {
        check_room(static_cast<double>(source.items().size()), context, source.where);
        for (const Value& item : source.items()) {
            std::vector<double> numbers;
            for (const Value& number : item.items())
                numbers.push_back(number.number(any_coordinate));
            sensor.points.push_back(facing.of(numbers, item.origin()));
        }
    }
    if (sensor.points.empty()) source.fail("this gives no points");
}

void read_sensor_grid(const Fields& fields, model::Sensor& sensor, Context& context) {
    model::SensorGrid grid = grid_area(fields);
    const auto [along, across] = grid.edges;
    const Vec2d counts = cell_counts(fields, {length(along), length(across)});
    check_room(counts.x * counts.y, context, fields.where());
    grid.count = cast<int>(counts);
    const Facing facing(fields, normalize(cross(along, across)));
    for (int row = 0; row < grid.count.y; ++row) {
        for (int column = 0; column < grid.count.x; ++column) {
            sensor.points.push_back(facing.at(grid.corner + along * ((column + 0.5) / counts.x) +
                                              across * ((row + 0.5) / counts.y)));
        }
    }
    sensor.grid = grid;
}

}  // namespace balmer::import::scene_file
