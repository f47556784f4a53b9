#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include <boost/variant2/variant.hpp>

#include "balmer/math/vector.hpp"

namespace balmer::model {

// Round shapes have radius 1 about the z axis, and an object's transform sizes them. They are swept
// anticlockwise from the x axis, with u running along the sweep.

/// v rises with the angle from the bottom.
struct Sphere {
    double z_min = -1, z_max = 1;
    double sweep_degrees = 360;
};

/// In the plane z = 0, facing +z.
struct Disc {
    double inner_radius = 0;
    double sweep_degrees = 360;
    /// If so, v runs from the rim inwards. Otherwise u and v run along x and y, from rim to rim.
    bool is_polar = false;
};

/// An open tube from z = 0 to 1, with v = z.
struct Cylinder {
    double sweep_degrees = 360;
};

/// The bowl z = x² + y², facing away from its axis. v rises with z.
struct Paraboloid {
    double z_min = 0, z_max = 1;
    double sweep_degrees = 360;
};

/// The whole plane z = 0, facing +z, with u = x and v = y. It cannot be emissive.
struct Plane {};

/// All numbers are finite and all indices in range. A triangle faces the side of its vertex normals
/// or, without them, the side from which its corners run anticlockwise before it is transformed.
struct Mesh {
    /// Added to every position, so that floats keep the detail of a mesh far from the origin.
    Vec3d anchor;
    std::vector<Vec3f> positions;
    /// None, or one for each position. Where they are zero the triangle is shaded flat.
    std::vector<Vec3f> normals;
    /// None, or one for each position.
    std::vector<Vec2f> uvs;
    std::vector<std::array<std::uint32_t, 3>> triangles;
    /// None of these, or one for each position. Colours are linear Rec.709.
    std::vector<Vec3f> colours;
    std::vector<float> alphas;
    std::vector<Vec2f> second_uvs;
};

using Shape = boost::variant2::variant<Sphere, Disc, Cylinder, Paraboloid, Plane,
                                       std::shared_ptr<const Mesh>>;

}  // namespace balmer::model
