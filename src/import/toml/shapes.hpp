#pragma once

#include "context.hpp"

namespace balmer::import::scene_file {

const std::vector<Type<Body(const Fields&, Context&)>>& shape_types();

/// A mesh from a file, or from `vertices` and `faces`.
Body read_mesh_shape(const Fields& fields, Context& context);

Body read_prism(const Fields& fields, Context& context);
Body read_lens(const Fields& fields, Context& context);

/// The box from `min` to `max`.
Extent read_corners(const Fields& fields);

struct Segment {
    Vec3d from, axis;
    double length = 0;
};

/// The line between `from` and `to`.
Segment read_segment(const Fields& fields);

/// Scales the unit circle to `radius` and the z axis to `height`, and turns that axis to `axis`.
Transformd round_about(Vec3d origin, Vec3d axis, double radius, double height);

/// For a body of whole discs, tubes and caps of spheres, as its `scale` leaves them.
void share_flux_by_area(Body& body, const Fields& fields);

/// Adds a mesh to a body, and to its extent.
void add_mesh(Body& body, model::Mesh mesh, model::MaterialId material = {});

}  // namespace balmer::import::scene_file
