#pragma once

#include "balmer/model/scene.hpp"

#include "arguments.hpp"
#include "json_figures.hpp"

namespace balmer::cli {

// What `info` shows for each type of file: figures, and sections of figures.
Json describe_scene(const model::Scene& scene);
Json describe_spectrum(const Arguments& arguments);
Json describe_photometry(const Arguments& arguments);
Json describe_picture(const Arguments& arguments);

/// A scene's schedule of luminaires, with the flux of each.
Json describe_luminaires(const model::Scene& scene);

}  // namespace balmer::cli
