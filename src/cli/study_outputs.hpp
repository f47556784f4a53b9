#pragma once

#include "balmer/study/measure.hpp"

#include "arguments.hpp"

namespace balmer::cli {

/// `--csv`, `--json` and `--report`.
void add_study_output_options(boost::program_options::options_description& options);

/// The options that settle a study's figures, besides those of its scene.
void add_study_options(boost::program_options::options_description& options);
study::Options study_options_in(const Arguments& arguments);

/// The scene as it is at time 0, whatever its camera's shutter.
model::Scene load_study(const Arguments& arguments);

/// The files that a study's results go to.
class StudyOutputs {
public:
    /// Throws if one cannot be written. The scene must outlive this.
    StudyOutputs(const Arguments& arguments, const model::Scene& scene);

    std::span<const std::filesystem::path> files() const { return files_; }

    /// Prints the table too. One output's failure does not cost the others.
    void deliver(const study::Results& results) const;
    /// The same, as NAME.partial.csv and so on. `deliver` removes those.
    void deliver_partial(study::Results results) const;

private:
    void write(const study::Results& results, bool is_partial) const;

    const model::Scene& scene_;
    std::vector<std::filesystem::path> files_;
    std::vector<std::function<void(const study::Results&, std::ostream&)>> writers_;
};

}  // namespace balmer::cli
