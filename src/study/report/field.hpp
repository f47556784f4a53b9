#pragma once

#include <optional>
#include <vector>

#include "balmer/model/sensor.hpp"

namespace balmer::study::report {

/// How a plane is drawn: seen from above if it is level, and otherwise upright from its lit side.
struct Projection {
    /// On the plane, where the rulers read zero.
    Vec3d origin;
    Vec3d right, top, towards_viewer;

    Vec2d of(Vec3d point) const { return {dot(point - origin, right), dot(point - origin, top)}; }
    double height_of(Vec3d point) const { return dot(point - origin, towards_viewer); }
};

/// Of the plane through `point` that faces `normal`, with `along` as one of its axes.
Projection projection_of(Vec3d point, Vec3d normal, Vec3d along, Vec3d up);

struct Area {
    Vec2d lower, upper;

    Vec2d size() const { return upper - lower; }
    double longer_side() const { return std::max(size().x, size().y); }
    bool holds(Vec2d p) const {
        return p.x >= lower.x && p.x <= upper.x && p.y >= lower.y && p.y <= upper.y;
    }
    Area grown(double margin) const {
        return {lower - Vec2d{margin, margin}, upper + Vec2d{margin, margin}};
    }
    void add(Vec2d p) {
        lower = {std::min(lower.x, p.x), std::min(lower.y, p.y)};
        upper = {std::max(upper.x, p.x), std::max(upper.y, p.y)};
    }
};

/// The smallest area that holds the points.
Area area_of(const std::vector<model::SensorPoint>& points, const Projection& projection);

/// Values in rows from the bottom of a drawing, with NaN where there is none.
struct Field {
    Vec2i count;
    std::vector<float> values;

    float at(int column, int row) const { return values[std::size_t{1} * row * count.x + column]; }
    /// Averaged over blocks, to no more than so many on a side.
    Field reduced(int most) const;
    /// Between the centres of cells, at a place from (0, 0) to (1, 1).
    float blended(Vec2d place) const;
};

/// Equal cells in a plane, each with at most one of a sensor's points at its centre.
struct Lattice {
    Projection projection;
    Area area;
    Vec2i count;
    /// For each point.
    std::vector<std::size_t> cells;

    Field field_of(const std::vector<double>& values) const;
    Vec2d centre(int column, int row) const {
        return area.lower + area.size() * Vec2d{(column + 0.5) / count.x, (row + 0.5) / count.y};
    }
};

/// A grid's, or the one that a list of points turns out to lie on.
std::optional<Lattice> lattice_of(const model::Sensor& sensor, Vec3d up);

}  // namespace balmer::study::report
