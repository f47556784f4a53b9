#include "farm_work.hpp"

#include <fmt/format.h>

#include "balmer/import/line.hpp"

#include "commands.hpp"
#include "frame_job.hpp"
#include "frames.hpp"
#include "output_names.hpp"
#include "scene_loading.hpp"
#include "study_outputs.hpp"

namespace balmer::cli {
namespace {

/// As "--NAME=VALUE", so that no value can pass for an option.
std::vector<std::string> words_for_parts(std::string_view command, const Arguments& arguments) {
    std::vector<std::string> words;
    const boost::program_options::options_description options = options_to_farm(command);
    for (const auto& option : options.options()) {
        const std::string& name = option->long_name();
        if (!arguments.has(name) ||
            import::is_among(name, {"output", "spectral", "csv", "json", "report", "frames",
                                    "skip-existing", "threads"}))
            continue;
        if (option->semantic()->max_tokens() == 0) {
            words.push_back("--" + name);
            continue;
        }
        const bool is_list = arguments.values[name].value().type() != typeid(std::string);
        for (const std::string& value :
             is_list ? arguments.texts(name) : std::vector{arguments.text(name).value()}) {
            if (!value.empty()) words.push_back(fmt::format("--{}={}", name, value));
        }
    }
    words.emplace_back("--");
    words.append_range(arguments.files);
    return words;
}

void check_render(const Arguments& arguments, FarmWork& work) {
    const RenderRequest whole(arguments);
    if (whole.integrator != Integrator::path) {
        throw UsageError(fmt::format("a farm needs --integrator path; {} is for `balmer render`",
                                     to_string(whole.integrator)));
    }
    if (work.part_count > 1)
        arguments.refuse({"noise"}, "cannot be split into --parts; give --spp");
    if (const std::vector<int> frames = frames_in(arguments); !frames.empty())
        work.frames.assign(frames.begin(), frames.end());
    work.products = {{"part", ".exr", "output"}};
    for (const std::filesystem::path& output : whole.outputs)
        work.products[0].outputs.emplace_back("output", output);
    if (whole.spectral_file)
        work.products.push_back(
            {"spectral", ".exr", "spectral", {{"output", *whole.spectral_file}}});

    const auto request_of = [&](std::optional<int> frame) {
        return frame ? whole.for_frame(*frame) : whole;
    };
    RenderRequest first = request_of(work.frames.front());
    Delivery delivery(arguments, first);
    const model::Scene scene = scene_to_render(arguments, first, delivery);
    for (const std::optional<int> frame : work.frames)
        refuse_to_replace_inputs(request_of(frame).files(), scene);
    const Identity identity = identity_of_scene(arguments, scene);
    work.scene_hash = identity.fingerprint();
    // Setting up a part finds bad textures, and too few samples.
    first.part.count = work.part_count;
    Arguments afresh = arguments;
    afresh.values.erase("resume");
    const FrameJob trial(afresh, first, delivery, scene, identity);
}

void check_study(const Arguments& arguments, FarmWork& work) {
    work.products = {{"part", ".study", "output"}};
    for (const char* option : {"csv", "json", "report"}) {
        if (const auto file = arguments.text(option))
            work.products[0].outputs.emplace_back(option, *file);
    }
    if (work.products[0].outputs.empty())
        throw UsageError("a study on a farm needs --csv, --json or --report");
    study_options_in(arguments);
    arguments.positive_number("time", 1e9);
    arguments.positive_number("checkpoint-every", 1e9);
    const model::Scene scene = load_scene(arguments);
    const StudyOutputs trial(arguments, scene);
    points_to_share(arguments, scene, work.part_count);
    work.scene_hash = identity_of_scene(arguments, scene).fingerprint();
}

std::string key_of(const FarmWork& work, const Arguments& arguments) {
    std::vector<std::filesystem::path> other_inputs;
    for (const char* option : {"observer", "white-balance"}) {
        const std::filesystem::path file = arguments.text(option).value_or("");
        if (is_regular_file(file)) other_inputs.push_back(file);
    }
    Identity identity = Identity::of_files(other_inputs);
    identity.add("scene", work.scene_hash);
    identity.add("parts", fmt::format("{} {}", work.command, work.part_count));
    for (const std::string& word : work.words) {
        if (word == "--") break;
        if (!word.starts_with("--checkpoint-every=")) identity.add("option", word);
    }
    for (const Product& product : work.products) identity.add("product", product.kind);
    return identity.fingerprint().substr(0, 12);
}

}  // namespace

boost::program_options::options_description options_to_farm(std::string_view command) {
    const auto all = command == "measure" ? measure_options() : render_options();
    boost::program_options::options_description options(fmt::format("Options of {}", command), 100);
    for (const auto& option : all.options()) {
        const std::string& name = option->long_name();
        if (!import::is_among(name, {"part", "checkpoint", "scene-hash", "summary"}) &&
            !(command == "measure" && name == "output"))
            options.add(option);
    }
    return options;
}

FarmWork check_work(std::string_view command, const Arguments& arguments,
                    std::uint32_t part_count) {
    FarmWork work{.command = std::string(command),
                  .words = words_for_parts(command, arguments),
                  .frames = {std::nullopt},
                  .part_count = part_count};
    (command == "measure" ? check_study : check_render)(arguments, work);
    work.key = key_of(work, arguments);
    return work;
}

std::filesystem::path name_for(const std::filesystem::path& pattern, std::optional<int> frame) {
    return frame ? name_of_frame(pattern, *frame) : pattern;
}

}  // namespace balmer::cli
