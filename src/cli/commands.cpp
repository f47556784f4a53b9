#include "commands.hpp"

#include <fmt/core.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include "balmer/import/import.hpp"

namespace balmer::cli {

model::Scene load_scene(const Arguments& arguments) {
    model::Scene scene = import::read_scene(arguments.file, arguments.texts("set"));
    for (const std::string& warning : scene.warnings) warn(warning);
    return scene;
}

void refuse_to_replace_inputs(std::span<const std::filesystem::path> outputs,
                              const model::Scene& scene) {
    for (const std::filesystem::path& output : outputs) {
        if (!exists(output)) continue;
        for (const std::filesystem::path& input : scene.input_files) {
            if (equivalent(output, input))
                throw OutputError(output, "the scene reads this file; choose another name");
        }
    }
}

void with_threads(const Arguments& arguments, const std::function<void()>& work) {
    const auto threads = static_cast<int>(arguments.whole_number("threads", 1, 4096)
                                              .value_or(tbb::this_task_arena::max_concurrency()));
    const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
    tbb::task_arena(threads).execute(work);
}

void warn(std::string_view message) { fmt::print(stderr, "balmer: warning: {}\n", message); }

}  // namespace balmer::cli
