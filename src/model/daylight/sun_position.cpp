// The solar coordinates of Meeus, "Astronomical Algorithms", chapters 12, 16 and 25.

#include "balmer/model/sun_position.hpp"

#include <cmath>

namespace balmer::model {
namespace {

double sin_degrees(double angle) { return std::sin(radians(angle)); }
double cos_degrees(double angle) { return std::cos(radians(angle)); }

/// Sæmundsson's formula, for 1010 hPa and 10 °C. It ends where the sun's upper edge sets.
double refraction_degrees(double altitude) {
    if (altitude < -0.8333) return 0;
    return std::max(1.02 / 60 / std::tan(radians(altitude + 10.3 / (altitude + 5.11))), 0.0);
}

}  // namespace

Vec3d SunPosition::direction() const {
    const double level = cos_degrees(altitude_degrees);
    return {level * sin_degrees(azimuth_degrees), level * cos_degrees(azimuth_degrees),
            sin_degrees(altitude_degrees)};
}

SunPosition sun_position(double latitude_degrees, double longitude_degrees, double days) {
    const double days_since_j2000 = days - 10957.5;
    const double t = days_since_j2000 / 36525;
    const double anomaly = 357.52911 + t * (35999.05029 - t * 0.0001537);
    const double centre = (1.914602 - t * 0.004817) * sin_degrees(anomaly) +
                          (0.019993 - t * 0.000101) * sin_degrees(2 * anomaly) +
                          0.000289 * sin_degrees(3 * anomaly);
    const double lunar_node = 125.04 - 1934.136 * t;
    const double nutation = -0.00478 * sin_degrees(lunar_node);
    const double aberration = -0.00569;
    const double ecliptic_longitude =
        280.46646 + t * (36000.76983 + t * 0.0003032) + centre + aberration + nutation;
    const double obliquity = 23.439291 - 0.0130042 * t + 0.00256 * cos_degrees(lunar_node);
    const double sidereal = 280.46061837 + 360.98564736629 * days_since_j2000 +
                            0.000387933 * t * t + nutation * cos_degrees(obliquity) +
                            longitude_degrees;

    const double x = cos_degrees(ecliptic_longitude);
    const double y = sin_degrees(ecliptic_longitude) * cos_degrees(obliquity);
    const double polar = sin_degrees(ecliptic_longitude) * sin_degrees(obliquity);
    const double meridian = x * cos_degrees(sidereal) + y * sin_degrees(sidereal);
    const double east = y * cos_degrees(sidereal) - x * sin_degrees(sidereal);
    const double north =
        polar * cos_degrees(latitude_degrees) - meridian * sin_degrees(latitude_degrees);
    const double up =
        polar * sin_degrees(latitude_degrees) + meridian * cos_degrees(latitude_degrees);

    const double level = std::hypot(east, north);
    const double parallax = 0.00244 * level;
    const double altitude = in_degrees(std::atan2(up, level)) - parallax;
    const double eccentricity = 0.016708634 - 0.000042037 * t;
    return {altitude + refraction_degrees(altitude),
            std::fmod(in_degrees(std::atan2(east, north)) + 360, 360),
            (1 - square(eccentricity)) / (1 + eccentricity * cos_degrees(anomaly + centre))};
}

}  // namespace balmer::model
