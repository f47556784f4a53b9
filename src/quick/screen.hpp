#pragma once

#include <array>
#include <vector>

#include "balmer/quick/viewpoint.hpp"

// On the screen, the centres of a region's pixels have whole coordinates, counted from its first.
// In clip space z is the camera's, and x and y are the screen's times w, which is z in perspective
// and 1 otherwise.

namespace balmer::quick {

/// From `first` up to, but not including, `end`.
struct PixelBox {
    Vec2i first, end;

    bool empty() const { return first.x >= end.x || first.y >= end.y; }
    PixelBox within_rows(int top, int bottom) const {
        return {{first.x, std::max(first.y, top)}, {end.x, std::min(end.y, bottom)}};
    }
};

struct ScreenTriangle {
    std::array<Vec2f, 3> corners;
    /// See `Screen::nearness`.
    std::array<float, 3> nearness;
    PixelBox box;
    /// The caller's.
    std::uint32_t label = 0;
};

using ClipTriangle = std::array<Vec3d, 3>;

/// Interpolates over a triangle in space, not on the screen. It uses the corners as they were
/// before clipping (Olano and Greer 1997, "Triangle Scan Conversion using 2D Homogeneous
/// Coordinates").
struct PerspectiveWeights {
    Vec3d second, third, total;

    /// Those of the second and third corners.
    Vec2f at(Vec2i pixel) const {
        const Vec3d place{static_cast<double>(pixel.x), static_cast<double>(pixel.y), 1};
        const double scale = 1 / dot(total, place);
        // Also turns the NaN of a triangle seen edge on into 0.
        const auto held = [&](Vec3d edge, float most) {
            return std::min(std::max(0.0F, static_cast<float>(dot(edge, place) * scale)), most);
        };
        const float u = held(second, 1);
        return {u, held(third, 1 - u)};
    }
};

/// The projection of a perspective or orthographic viewpoint.
class Screen {
public:
    explicit Screen(const Viewpoint& viewpoint);

    bool is_parallel() const { return is_parallel_; }
    const Transformd& clip_from_render() const { return clip_from_render_; }

    /// It is greater for what is nearer, and linear across a triangle on the screen.
    float nearness(double z) const { return static_cast<float>(is_parallel_ ? -z : 1 / z); }
    float z_of(float nearness) const { return is_parallel_ ? -nearness : 1 / nearness; }

    /// All the pixels that something within these bounds may cover.
    PixelBox box_round(const Bounds& bounds, const Transformd& clip_from_own) const;

    /// Appends what is left after clipping, unless it misses the centre of every pixel.
    void add(const ClipTriangle& triangle, std::uint32_t label,
             std::vector<ScreenTriangle>& triangles) const;

    PerspectiveWeights weights_of(const ClipTriangle& triangle) const;

private:
    static constexpr int plane_count = 5;

    double w_of(Vec3d point) const { return is_parallel_ ? 1 : point.z; }
    /// Positive on the side of each clipping plane that is kept.
    std::array<double, plane_count> clearances(Vec3d point) const;
    /// A bit for each plane that cuts the point off.
    unsigned outcode(Vec3d point) const;
    Vec2f projected(Vec3d point) const;
    PixelBox centres_within(Vec2f lower, Vec2f upper) const;
    void add_clipped(const ClipTriangle& triangle, std::uint32_t label,
                     std::vector<ScreenTriangle>& triangles) const;
    void add_whole(const ClipTriangle& triangle, std::uint32_t label,
                   std::vector<ScreenTriangle>& triangles) const;

    bool is_parallel_;
    Vec2i size_;
    Transformd clip_from_render_;
};

}  // namespace balmer::quick
