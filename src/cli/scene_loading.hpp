#pragma once

#include "balmer/model/scene.hpp"

#include "arguments.hpp"

namespace balmer::cli {

/// `--set`, with an example of its own, and the options that other formats take.
void add_scene_options(boost::program_options::options_description& options, const char* set_help);

/// Reads the scene with those options, and prints its warnings. Missing files are only listed.
model::Scene survey_scene(const Arguments& arguments);

/// The same, but a missing file is an error.
model::Scene load_scene(const Arguments& arguments);

/// Frames a scene that has no camera and lights a model that has no lamps, and says so. The view
/// holds all that happens in `span`.
void stage(model::Scene& scene, model::TimeSpan span);

}  // namespace balmer::cli
