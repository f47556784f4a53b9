#pragma once

#include <optional>

#include <boost/variant2/variant.hpp>

#include "balmer/light/sphere_maps.hpp"
#include "balmer/model/medium.hpp"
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

/// Equidistant: the angle from the axis is in proportion to the distance from the centre. The
/// picture is a circle, black outside, unless `fills_frame` lets it go on to the corners.
struct Fisheye {
    double fov_degrees = 180;
    bool fills_frame = false;
};

/// Every direction. The layout's zenith is the camera's up, and its +x is ahead. The frame's shape
/// does not matter.
struct Panorama {
    SphereLayout layout = SphereLayout::latitude_longitude;
};

/// The side of the frame that a projection's angle or extent spans.
enum class FrameSide { height, shorter };

/// In a camera's space x is to the right of the picture, y is up and z is ahead. That is
/// left-handed, so in a right-handed world `world_from_camera` is mirrored.
struct Camera {
    Motion world_from_camera;
    boost::variant2::variant<Perspective, Orthographic, Fisheye, Panorama> projection;
    FrameSide measured_side = FrameSide::height;
    /// Replaces the window that follows from the frame's shape, in which the measured side runs
    /// from -1 to 1.
    std::optional<Rectangle> window;
    /// For the perspective and orthographic projections only.
    double lens_radius = 0;
    double focus_distance = 1;
    double shutter_open = 0, shutter_close = 1;
    SourceLocation where;
    /// Lateral: the window is widened by 1 + this (λ - 580 nm) / 200 nm. From -0.5 to 0.5, and not
    /// for a panorama.
    double chromatic_aberration = 0;
    /// The medium round the camera, for formats that name it.
    MediumId medium;
    /// For motion vectors, if it zooms: in proportion to the width of the view at a time.
    std::function<double(double)> width_at;
};

}  // namespace balmer::model
