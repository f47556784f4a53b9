#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "balmer/model/spectrum.hpp"
#include "balmer/sensor/meter.hpp"
#include "balmer/support/error.hpp"

namespace balmer::model {

/// Of all sensors together. Each holds about 9 kB while it is measured.
inline constexpr std::size_t most_sensor_points = 1'000'000;

struct SensorPoint {
    Vec3d position;
    /// Of unit length: where the meter faces, or a cylindrical meter's axis.
    Vec3d direction;
};

/// A rectangle cut into cells, with a point at the centre of each. Points go along the first edge,
/// row after row.
struct SensorGrid {
    Vec3d corner;
    std::array<Vec3d, 2> edges;
    Vec2i count;
};

/// Of one quantity over a sensor's points. Uniformity is the minimum over the mean.
enum class Statistic : std::uint8_t { mean, median, minimum, maximum, uniformity };
inline constexpr std::array<std::string_view, 5> statistic_names{"mean", "median", "minimum",
                                                                 "maximum", "uniformity"};

/// A maximum must be at most the limit, and any other statistic at least that.
struct SensorTarget {
    /// The name of a column of results.
    std::string quantity;
    Statistic statistic = Statistic::mean;
    double limit = 0;
    SourceLocation where;
};

struct Sensor {
    std::string name;
    MeterKind meter = MeterKind::planar;
    std::vector<SensorPoint> points;
    std::optional<SensorGrid> grid;
    /// The whole angle that a luminance meter takes in.
    double aperture_degrees = 1;
    /// Whether each point is an eye, whose glare is wanted too.
    bool is_viewpoint = false;
    double maintenance_factor = 1;
    std::vector<SensorTarget> targets;
    SourceLocation where;
};

struct NamedResponse {
    std::string name;
    Spectrum response;
    SourceLocation where;
};

/// What `balmer measure` is to find out.
struct Study {
    std::string title;
    Vec3d up{0, 0, 1};
    std::vector<Sensor> sensors;
    /// Action spectra, each of which weighs the irradiance.
    std::vector<NamedResponse> actions;
};

}  // namespace balmer::model
