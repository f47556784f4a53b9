#pragma once

#include <optional>

#include <boost/variant2/variant.hpp>

#include "balmer/model/motion.hpp"
#include "balmer/support/error.hpp"

namespace balmer::model {

struct Rectangle {
    Vec2d lower, upper;
};

struct Perspective {
    double fov_degrees = 40;
};

struct Orthographic {
    double extent = 2;
};

/// The side of the frame that a projection's angle or extent spans.
enum class FrameSide { height, shorter };

/// In a camera's space x is to the right of the picture, y is up and z is ahead. That is
/// left-handed, so in a right-handed world `world_from_camera` is mirrored.
struct Camera {
    Motion world_from_camera;
    boost::variant2::variant<Perspective, Orthographic> projection;
    FrameSide measured_side = FrameSide::height;
    /// Replaces the window that follows from the frame's shape, in which the measured side runs
    /// from -1 to 1.
    std::optional<Rectangle> window;
    double lens_radius = 0;
    double focus_distance = 1;
    double shutter_open = 0, shutter_close = 1;
    SourceLocation where;
};

}  // namespace balmer::model
