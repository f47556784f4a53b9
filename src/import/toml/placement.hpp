#pragma once

#include "context.hpp"

namespace balmer::import::scene_file {

/// `keys`, then those that place an object or an instance.
Words with_placement_keys(Words keys);

Transformd read_scale(const Fields& fields);
Transformd read_rotate(const Fields& fields, Vec3d up);

/// The unit direction that `look_at` or `direction` gives.
Vec3d read_aim(const Fields& fields, Vec3d position);

/// The space of something at `position` that sees x to its right, y up and z `ahead`, which is
/// left-handed. Nothing if it looks along `up`. Both directions are of unit length.
std::optional<Transformd> viewpoint(Vec3d position, Vec3d ahead, Vec3d up);

/// Where the placement keys put each part of a body over time.
class Placement {
public:
    Placement(const Value& table, const Fields& fields, const Extent& extent, Vec3d default_pivot,
              Vec3d up);

    const Transformd& at_start() const { return start_; }
    model::Motion motion(const Transformd& body_from_part) const;

private:
    Transformd start_;
    Vec3d move_, spin_axis_, spin_centre_;
    double spin_radians_ = 0;
    double size_ = 0;
    std::shared_ptr<const model::Course> course_;
};

}  // namespace balmer::import::scene_file
