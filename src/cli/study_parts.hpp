#pragma once

#include "balmer/render/state_file.hpp"
#include "balmer/study/measure.hpp"

#include "arguments.hpp"

namespace balmer::cli {

/// All but the state of a part's file. It names the scene from where `file` lies, so that `merge`
/// can find it.
StateFile study_part_header(const Arguments& arguments, const study::Options& options,
                            Identity identity, const std::filesystem::path& file);

/// Runs `merge` on such files.
void merge_study(const Arguments& arguments);

}  // namespace balmer::cli
