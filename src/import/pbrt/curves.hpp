#pragma once

#include <vector>

#include "balmer/model/shape.hpp"

namespace balmer::import::pbrt {

/// A spline whose width changes evenly from one end to the other.
struct Curve {
    std::vector<Vec3f> controls;
    /// 2 or 3.
    int degree = 3;
    /// Uniform; otherwise it is a chain of Bézier segments.
    bool is_b_spline = false;
    double first_width = 1, last_width = 1;
    /// A ribbon has a unit normal at each end of each segment. Without them the curve is a tube.
    std::vector<Vec3d> normals;

    /// Zero if the number of controls does not suit.
    std::size_t segment_count() const;
};

/// u runs along the curve, and v across it. A tube's ends are open.
model::Mesh curve_mesh(const Curve& curve);

/// The most triangles that `curve_mesh` makes of one segment.
inline constexpr int most_triangles_per_segment = 512;

}  // namespace balmer::import::pbrt
