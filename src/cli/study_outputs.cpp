#include "study_outputs.hpp"

#include <fstream>
#include <ranges>

#include <fmt/core.h>

#include "balmer/study/report.hpp"
#include "balmer/study/tables.hpp"
#include "balmer/support/files.hpp"

#include "messages.hpp"
#include "output_names.hpp"
#include "safekeeping.hpp"
#include "scene_loading.hpp"
#include "summary.hpp"

namespace balmer::cli {

void add_study_output_options(boost::program_options::options_description& options) {
    options.add_options()                                                                //
        ("csv", one("FILE"), "write a row for each point")                               //
        ("json", one("FILE"), "write the same, with each sensor's summary and targets")  //
        ("report", one("FILE.html"), "write a page of plans, tables and verdicts");
}

void add_study_options(boost::program_options::options_description& options) {
    options.add_options()                                   //
        ("spectrum", "add each point's spectrum, at 1 nm")  //
        ("groups", "add each light group's share")          //
        ("noise", one("FRACTION"),
         "the standard error to reach, relative to the larger of a point's value and 1% of its "
         "sensor's mean (default: 0.005)")  //
        ("seed", one("N"), "another seed gives other noise (default: 0)");
    add_scene_options(options,
                      "change a value of the scene, as in lights.0.lumens=900; may be repeated");
}

study::Options study_options_in(const Arguments& arguments) {
    study::Options options{.seed = arguments.whole_number("seed", 0, ~std::uint64_t{0}).value_or(0),
                           .wants_spectra = arguments.has("spectrum"),
                           .wants_groups = arguments.has("groups")};
    options.noise = arguments.positive_number("noise", 1).value_or(options.noise);
    return options;
}

model::Scene load_study(const Arguments& arguments) {
    model::Scene scene = load_scene(arguments);
    model::go_to_time(scene, 0);
    return scene;
}

StudyOutputs::StudyOutputs(const Arguments& arguments, const model::Scene& scene) : scene_(scene) {
    const auto add = [&](const char* option, auto writer) {
        const std::optional<std::string> file = arguments.text(option);
        if (!file) return;
        check_writable(*file);
        if (std::ranges::any_of(files_,
                                [&](const auto& other) { return is_same_file(other, *file); }))
            throw UsageError(fmt::format("two outputs would both go to {}", *file));
        files_.emplace_back(*file);
        writers_.emplace_back(writer);
    };
    add("csv", study::write_csv);
    add("json", study::write_json);
    add("report", [&](const study::Results& results, std::ostream& out) {
        out << study::report_page(results, scene);
    });
    refuse_to_replace_inputs(files_, scene);
}

void StudyOutputs::write(const study::Results& results, bool is_partial) const {
    // The scene's own have been shown.
    for (const std::string& warning : std::span(results.warnings).subspan(scene_.warnings.size()))
        warn(warning);
    fmt::print("{}", study::summary_of(results));
    const study::Method& method = results.method;
    summary::set("study", {{"paths", method.paths},
                           {"noise", rounded(method.noise_reached)},
                           {"noise_asked", method.noise}});
    std::exception_ptr failure;
    for (const auto& [name, write] : std::views::zip(files_, writers_)) {
        const std::filesystem::path file = is_partial ? partial_name_of(name) : name;
        try {
            write_atomically(file, [&](std::ofstream& out) { write(results, out); });
            report_written(file);
        } catch (const OutputError&) {
            failure = std::current_exception();
        }
    }
    if (failure) std::rethrow_exception(failure);
}

void StudyOutputs::deliver(const study::Results& results) const {
    write(results, false);
    remove_partials_of(files_);
}

void StudyOutputs::deliver_partial(study::Results results) const {
    results.warnings.emplace_back("these figures are partial, as the study was stopped");
    try {
        write(results, true);
    } catch (const OutputError& error) {
        warn(error.what());
    }
}

}  // namespace balmer::cli
