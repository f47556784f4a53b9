#include "output_names.hpp"

#include "balmer/support/error.hpp"

namespace balmer::cli {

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

void refuse_to_replace_arguments(const std::filesystem::path& output, const Arguments& arguments) {
    for (const std::string& input : arguments.files) {
        if (std::error_code either_is_missing; equivalent(output, input, either_is_missing))
            throw OutputError(output, "this is the input; choose another name");
    }
}

std::filesystem::path partial_name_of(std::filesystem::path output) {
    return output.replace_extension(".partial" + output.extension().string());
}

void remove_partials_of(std::span<const std::filesystem::path> outputs) {
    std::error_code ignored;
    for (const std::filesystem::path& output : outputs) remove(partial_name_of(output), ignored);
}

}  // namespace balmer::cli
