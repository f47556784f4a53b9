#pragma once

#include "context.hpp"

namespace balmer::import::scene_file {

// Each fills in the sensor's points, of which there is at least one.

void read_sensor_points(const Fields& fields, model::Sensor& sensor, Context& context);
void read_sensor_grid(const Fields& fields, model::Sensor& sensor, Context& context);

}  // namespace balmer::import::scene_file
