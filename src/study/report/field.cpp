#include "field.hpp"

#include <algorithm>
#include <cmath>

namespace balmer::study::report {
namespace {

bool is_level(Vec3d normal, Vec3d up) { return std::abs(dot(normal, up)) > 0.999; }

/// The step between evenly spaced coordinates, of which many are the same. Zero if all are.
double spacing_of(std::vector<double> coordinates, double tolerance) {
    std::ranges::sort(coordinates);
    const double span = coordinates.back() - coordinates.front();
    std::vector<double> gaps;
    for (std::size_t i = 1; i < coordinates.size(); ++i) {
        const double gap = coordinates[i] - coordinates[i - 1];
        if (gap > tolerance) gaps.push_back(gap);
    }
    if (gaps.empty()) return 0;
    // The usual gap, as any points at all would fit a lattice of the least.
    std::ranges::sort(gaps);
    const double usual = gaps[(gaps.size() - 1) / 2];
    // Rounding in a file blurs each gap, but not the sum of their whole steps.
    double steps = 0;
    for (const double gap : gaps) steps += std::round(gap / usual);
    return span / steps;
}

/// None unless every point is near the centre of a cell of its own.
std::optional<Lattice> place_points(Lattice lattice,
                                    const std::vector<model::SensorPoint>& points) {
    const Vec2d step = lattice.area.size() * Vec2d{1.0 / lattice.count.x, 1.0 / lattice.count.y};
    std::vector<bool> taken(std::size_t{1} * lattice.count.x * lattice.count.y);
    for (const model::SensorPoint& point : points) {
        const Vec2d place = lattice.projection.of(point.position) - lattice.area.lower;
        const Vec2d cell{std::floor(place.x / step.x), std::floor(place.y / step.y)};
        const double off_centre = std::max(
            {std::abs(place.x / step.x - cell.x - 0.5), std::abs(place.y / step.y - cell.y - 0.5),
             std::abs(lattice.projection.height_of(point.position)) / step.x});
        const double index = cell.y * lattice.count.x + cell.x;
        if (!(off_centre < 0.2 && index >= 0 && index < taken.size()) ||
            taken[static_cast<std::size_t>(index)])
            return std::nullopt;
        taken[lattice.cells.emplace_back(static_cast<std::size_t>(index))] = true;
    }
    return lattice;
}

std::optional<Lattice> grid_lattice(const model::Sensor& sensor, Vec3d up) {
    const auto& [corner, edges, count] = sensor.grid.value();
    const Vec3d normal = facing(normalize(cross(edges[0], edges[1])), sensor.points[0].direction);
    const Projection projection = projection_of(corner, normal, normalize(edges[0]), up);
    Area area{projection.of(corner), projection.of(corner)};
    area.add(projection.of(corner + edges[0] + edges[1]));
    const bool turned = std::abs(dot(normalize(edges[0]), projection.top)) > 0.5;
    return place_points({projection, area, turned ? Vec2i{count.y, count.x} : count},
                        sensor.points);
}

/// Lists of points from other programs mostly fill a room's plan, row by row.
std::optional<Lattice> listed_lattice(const std::vector<model::SensorPoint>& points, Vec3d normal,
                                      Vec3d up) {
    constexpr std::size_t fewest_points = 12, most_cells_per_point = 6;
    if (points.size() < fewest_points) return std::nullopt;
    // The whole of the first row gives its direction better than one step does.
    const Vec3d start = points[0].position, step = points[1].position - start;
    std::size_t last = 1;
    while (last + 1 < points.size() &&
           length(points[last + 1].position - points[last].position - step) < 0.2 * length(step))
        ++last;
    const Vec3d along = cross(normal, points[last].position - start);
    if (!(length(along) > 0)) return std::nullopt;

    const Projection projection = projection_of(start, normal, normalize(along), up);
    std::vector<double> xs, ys;
    for (const model::SensorPoint& point : points) {
        xs.push_back(projection.of(point.position).x);
        ys.push_back(projection.of(point.position).y);
    }
    const Vec2d gap{spacing_of(xs, 0.1 * length(step)), spacing_of(ys, 0.1 * length(step))};
    const Area centres = area_of(points, projection);
    const Vec2d count{std::round(centres.size().x / gap.x) + 1,
                      std::round(centres.size().y / gap.y) + 1};
    if (!(count.x * count.y <= most_cells_per_point * points.size())) return std::nullopt;
    return place_points(
        {projection, {centres.lower - gap * 0.5, centres.upper + gap * 0.5}, cast<int>(count)},
        points);
}

}  // namespace

Projection projection_of(Vec3d point, Vec3d normal, Vec3d along, Vec3d up) {
    const Vec3d out = is_level(normal, up) ? facing(normal, up) : normal;
    const Vec3d wanted_right = is_level(normal, up) ? Vec3d{1, 0, 0} : cross(up, out);
    const Vec3d across = cross(out, along);
    const bool is_nearer =
        std::abs(dot(along, wanted_right)) >= std::abs(dot(across, wanted_right));
    const Vec3d right = facing(is_nearer ? along : across, wanted_right), top = cross(out, right);
    // A ruler along one of the scene's axes shows the scene's coordinates.
    Vec3d origin = point;
    for (const Vec3d axis : {right, top}) {
        if (max_component(abs(axis)) > 1 - 1e-9) origin = origin - axis * dot(origin, axis);
    }
    return {origin, right, top, out};
}

Area area_of(const std::vector<model::SensorPoint>& points, const Projection& projection) {
    Area area{projection.of(points[0].position), projection.of(points[0].position)};
    for (const model::SensorPoint& point : points) area.add(projection.of(point.position));
    return area;
}

Field Field::reduced(int most) const {
    Field result{{std::min(count.x, most), std::min(count.y, most)}};
    const auto edge = [](int block, int blocks, int cells) {
        return static_cast<int>(std::lround(static_cast<double>(block) * cells / blocks));
    };
    for (int row = 0; row < result.count.y; ++row) {
        for (int column = 0; column < result.count.x; ++column) {
            double sum = 0, known = 0;
            for (int y = edge(row, result.count.y, count.y);
                 y < edge(row + 1, result.count.y, count.y); ++y) {
                for (int x = edge(column, result.count.x, count.x);
                     x < edge(column + 1, result.count.x, count.x); ++x) {
                    if (std::isnan(at(x, y))) continue;
                    sum += at(x, y);
                    ++known;
                }
            }
            result.values.push_back(sum / known);
        }
    }
    return result;
}

float Field::blended(Vec2d place) const {
    const Vec2d cell = place * cast<double>(count);
    if (std::isnan(at(static_cast<int>(cell.x), static_cast<int>(cell.y)))) return NAN;
    const Vec2d first{std::floor(cell.x - 0.5), std::floor(cell.y - 0.5)};
    double sum = 0, weights = 0;
    for (const double y : {first.y, first.y + 1}) {
        for (const double x : {first.x, first.x + 1}) {
            const float value = at(std::clamp(static_cast<int>(x), 0, count.x - 1),
                                   std::clamp(static_cast<int>(y), 0, count.y - 1));
            if (std::isnan(value)) continue;
            const double weight =
                (1 - std::abs(cell.x - 0.5 - x)) * (1 - std::abs(cell.y - 0.5 - y));
            sum += weight * value;
            weights += weight;
        }
    }
    return sum / weights;
}

Field Lattice::field_of(const std::vector<double>& values) const {
    Field field{count, std::vector<float>(std::size_t{1} * count.x * count.y, NAN)};
    for (std::size_t i = 0; i < cells.size(); ++i) field.values[cells[i]] = values[i];
    return field;
}

std::optional<Lattice> lattice_of(const model::Sensor& sensor, Vec3d up) {
    if (sensor.grid) return grid_lattice(sensor, up);
    if (auto level = listed_lattice(sensor.points, up, up)) return level;
    return listed_lattice(sensor.points, sensor.points[0].direction, up);
}

}  // namespace balmer::study::report
