#pragma once

#include <nlohmann/json.hpp>

#include "balmer/model/scene.hpp"

#include "arguments.hpp"

namespace balmer::cli {

using Json = nlohmann::ordered_json;

/// Six digits hide the rounding that floats and rotations leave.
double rounded(double value);
Json json_of(Vec3d v);

// What `info` shows for each type of file: figures, and sections of figures.
Json describe_scene(const model::Scene& scene);
Json describe_spectrum(const Arguments& arguments);
Json describe_photometry(const Arguments& arguments);
Json describe_picture(const Arguments& arguments);

/// A scene's schedule of luminaires, with the flux of each.
Json describe_luminaires(const model::Scene& scene);

}  // namespace balmer::cli
