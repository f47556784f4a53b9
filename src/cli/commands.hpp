#pragma once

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

}  // namespace balmer::cli
