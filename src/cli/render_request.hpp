#pragma once

#include <filesystem>

#include "balmer/render/render.hpp"

#include "arguments.hpp"

namespace balmer::cli {

boost::program_options::options_description render_options();

/// The command line's settings, checked before anything is loaded.
struct RenderRequest {
    explicit RenderRequest(const Arguments& arguments);

    Clock::time_point start = Clock::now();
    Part part;
    std::vector<std::filesystem::path> outputs;
    std::optional<std::uint32_t> samples;
    std::optional<double> seconds, noise;
    std::optional<Vec2i> resolution;
    std::uint64_t seed;
    Passes passes;
};

}  // namespace balmer::cli
