#pragma once

#include <set>

#include <doctest/doctest.h>
#include <fmt/core.h>
#include <sys/wait.h>

#include "balmer/image/image.hpp"
#include "balmer/support/files.hpp"

#include "scratch.hpp"

namespace balmer::test {

using Text = std::string;
using Names = std::set<Text>;

inline constexpr const char* ball_scene = R"([camera]
position = [0, -4, 1]
look_at = [0, 0, 1]

[film]
resolution = [12, 8]

[materials.paint]
type = "diffuse"

[[objects]]
shape = "sphere"
center = [0, 0, 1]
radius = 1
material = "paint"

[[objects]]
shape = "box"
min = [-3, -2, -1]
max = [3, 2, 0]

[[lights]]
type = "uniform"
luminance = 10
)";

/// Hours of work, so that a check which came after rendering would never be reached.
inline constexpr const char* endless = " --resolution 1000x1000 --spp 1000000";

struct Outcome {
    int status = 0;
    Text out, errors;
};

/// How long a program may take before it counts as hung. A sanitizer slows it many times over.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
inline constexpr int patience_seconds = 900;
#else
inline constexpr int patience_seconds = 60;
#endif

/// A folder to work in, which holds ball.toml.
class Shell : public Scratch {
public:
    Shell() { write("ball.toml", ball_scene); }

    Outcome run(const Text& arguments) const {
        const Scratch logs;
        const Text command = fmt::format(
            "cd '{}' && timeout {} '{}' >'{}' 2>'{}' {}", folder().string(), patience_seconds,
            BALMER_PROGRAM, (logs / "out").string(), (logs / "errors").string(), arguments);
        const int status = std::system(command.c_str());
        return {WEXITSTATUS(status), read_file(logs / "out"), read_file(logs / "errors")};
    }

    /// What a call that must go well prints.
    Text output_of(const Text& arguments) const {
        const Outcome outcome = run(arguments);
        INFO(arguments, "\n", outcome.errors);
        REQUIRE(outcome.status == 0);
        return outcome.out;
    }

    /// The call must also print no result and leave no file behind.
    void check_fails(const Text& arguments, int status, const Text& message) const {
        const Names before = files();
        const Outcome outcome = run(arguments);
        INFO(arguments, "\n", outcome.errors);
        CHECK(outcome.status == status);
        CHECK(outcome.errors.starts_with("balmer: error: "));
        CHECK(contains(outcome.errors, message));
        CHECK(outcome.out.empty());
        CHECK(files() == before);
    }

    std::vector<float> pixels_with(const Text& options) const {
        output_of("render ball.toml -o pixels.exr " + options);
        return pixels_in("pixels.exr");
    }

    std::vector<float> pixels_in(const Text& name) const {
        return get<std::vector<float>>(image::read_image(*this / name).samples);
    }

    Names files() const {
        Names names;
        for (const auto& entry : std::filesystem::directory_iterator(folder())) {
            names.insert(entry.path().filename());
        }
        return names;
    }
};

}  // namespace balmer::test
