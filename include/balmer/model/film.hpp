#pragma once

#include <optional>
#include <vector>

#include <boost/variant2/variant.hpp>

#include "balmer/model/camera.hpp"
#include "balmer/model/spectrum.hpp"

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

/// What stands for CIE XYZ, at each nm of the visible range. Empty for the CIE 1931 observer.
using Observer = std::vector<Vec3d>;

struct Film {
    Vec2i resolution{1280, 720};
    /// The part to render, as fractions of the frame from its top left; edges round up to pixels.
    /// Overscan lies outside 0 to 1.
    Rectangle crop{{0, 0}, {1, 1}};
    PixelFilter filter;
    /// The pixel value that 1 cd/m² gives. Without one it is 1, and previews expose themselves.
    std::optional<double> exposure;
    /// Applied to CIE XYZ before it becomes RGB.
    Transformd white_balance;
    Observer observer;
    /// Whether the camera sees a hole where it would see the sky, which still lights the scene.
    bool is_transparent = false;
};

Vec3d observed_xyz(const Observer& observer, double wavelength_nm);
/// On the scale of `emission_xyz`.
Vec3d observed_xyz(const Observer& observer, const Spectrum& lamp);

/// The pixel value that 1 W/(m² sr) at this wavelength gives.
Vec3d pixel_response(const Film& film, double wavelength_nm);

}  // namespace balmer::model
