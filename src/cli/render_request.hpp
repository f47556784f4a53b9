#pragma once

#include <filesystem>

#include "balmer/render/render.hpp"

#include "arguments.hpp"
#include "integrator_options.hpp"
#include "part_option.hpp"

namespace balmer::cli {

boost::program_options::options_description render_options();

/// What `--frames` asks for, or none. Throws `UsageError` if they would share a file.
std::vector<int> frames_in(const Arguments& arguments);

/// The command line's settings, checked before anything is loaded.
struct RenderRequest {
    explicit RenderRequest(const Arguments& arguments);

    /// The same for one frame, whose number goes into the names of its files.
    RenderRequest for_frame(int number) const;
    /// The outputs and any spectral file.
    std::vector<std::filesystem::path> files() const;

    Clock::time_point start = Clock::now();
    Integrator integrator;
    quick::Recursion recursion;
    Part part;
    /// Only in what `for_frame` gives.
    std::optional<int> frame;
    std::vector<std::filesystem::path> outputs;
    std::optional<std::filesystem::path> spectral_file;
    std::optional<std::uint32_t> samples;
    std::optional<double> seconds, noise;
    std::optional<Vec2i> resolution;
    std::uint64_t seed;
    Passes passes;
};

}  // namespace balmer::cli
