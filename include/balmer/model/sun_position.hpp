#pragma once

#include "balmer/math/vector.hpp"

namespace balmer::model {

struct SunPosition {
    double altitude_degrees = 90;
    /// Clockwise from north.
    double azimuth_degrees = 180;
    /// In astronomical units.
    double distance = 1;

    /// With +x east, +y north and +z up.
    Vec3d direction() const;
};

/// Where the sun appears, refraction included, to about 0.01°. Latitudes are north, longitudes are
/// east, and the days count from 1970-01-01 00:00 UTC.
SunPosition sun_position(double latitude_degrees, double longitude_degrees, double days);

}  // namespace balmer::model
