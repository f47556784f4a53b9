#pragma once

#include <functional>

#include "balmer/light/lights.hpp"
#include "balmer/model/scene.hpp"

#include "arguments.hpp"

namespace balmer::cli {

// Each takes the words after its name, and throws if it fails.
void run_render(Words words);
void run_measure(Words words);
void run_info(Words words);
void run_develop(Words words);
void run_merge(Words words);
void run_farm(Words words);
void run_fit(Words words);

boost::program_options::options_description measure_options();

/// Counts a study's points. Throws unless there is one for each part.
std::size_t points_to_share(const Arguments& arguments, const model::Scene& scene,
                            std::uint32_t part_count);

/// `--set`, with an example of its own, and the options that other formats take.
void add_scene_options(boost::program_options::options_description& options, const char* set_help);

/// Reads the scene with those options, and prints its warnings. Missing files are only listed.
model::Scene survey_scene(const Arguments& arguments);

/// The same, but a missing file is an error.
model::Scene load_scene(const Arguments& arguments);

/// Frames a scene that has no camera and lights a model that has no lamps, and says so. The view
/// holds all that happens in `span`.
void stage(model::Scene& scene, model::TimeSpan span);

/// Throws `OutputError` if an output is a file that the scene reads.
void refuse_to_replace_inputs(std::span<const std::filesystem::path> outputs,
                              const model::Scene& scene);

/// The same for the command's own files.
void refuse_to_replace_arguments(const std::filesystem::path& output, const Arguments& arguments);

/// Runs `work` on as many threads as `--threads` says, or as affinity and CPU quotas allow.
void with_threads(const Arguments& arguments, const std::function<void()>& work);

void warn(std::string_view message);
void warn_if_unlit(const Lights& lights);
void report_written(const std::filesystem::path& file);

}  // namespace balmer::cli
