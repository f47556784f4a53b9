#pragma once

#include <optional>

#include <boost/variant2/variant.hpp>

#include "balmer/model/camera.hpp"

namespace balmer::model {

inline constexpr int longest_frame_side = 65536;
inline constexpr long most_pixels = 1L << 28;

struct BoxFilter {};
struct TriangleFilter {};

/// Lowered so that it reaches zero at the radius.
struct GaussianFilter {
    double sigma = 0.4;
};

/// Mitchell and Netravali's cubic, stretched to the radius.
struct MitchellFilter {
    double b = 1.0 / 3, c = 1.0 / 3;
};

/// sinc(x) sinc(x / tau).
struct LanczosFilter {
    double tau = 3;
};

/// The product of one curve along x and the same along y, in pixels.
struct PixelFilter {
    boost::variant2::variant<GaussianFilter, BoxFilter, TriangleFilter, MitchellFilter,
                             LanczosFilter>
        curve;
    Vec2d radius{1.5, 1.5};
};

struct Film {
    Vec2i resolution{1280, 720};
    /// The part to render, as fractions of the frame from its top left; edges round up to pixels.
    Rectangle crop{{0, 0}, {1, 1}};
    PixelFilter filter;
    /// The pixel value that 1 cd/m² gives. Without one it is 1, and previews expose themselves.
    std::optional<double> exposure;
    /// Applied to CIE XYZ before it becomes RGB.
    Transformd white_balance;
    /// Whether the camera sees a hole where it would see the sky, which still lights the scene.
    bool is_transparent = false;
};

}  // namespace balmer::model
