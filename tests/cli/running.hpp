#pragma once

#include <csignal>
#include <thread>

#include <spawn.h>

#include "balmer/image/exr_file.hpp"

#include "shell.hpp"

namespace balmer::test {

/// Light paths, photons, a shadow catcher and three names: all that a render has to keep.
inline constexpr const char* busy_scene = R"([camera]
position = [0, -4, 2]
look_at = [0, 0, 0.5]
[film]
resolution = [20, 12]
[[objects]]
shape = "sphere"
center = [-0.5, 0, 0.5]
radius = 0.5
material = { type = "glass" }
[[objects]]
shape = "box"
min = [0.2, -0.4, 0]
max = [1.2, 0.6, 0.8]
[[objects]]
shape = "plane"
shadow_catcher = true
[[lights]]
type = "point"
position = [-2, -1, 3]
candela = 100
[[lights]]
type = "uniform"
luminance = 1
)";

/// Starts a shell's command, and returns the id of its process without waiting.
inline pid_t start_in(const Scratch& scratch, const Text& command) {
    Text name = "sh";
    Text flag = "-c";
    Text script = fmt::format("cd '{}' && exec {}", scratch.folder().string(), command);
    const std::array<char*, 4> words{name.data(), flag.data(), script.data(), nullptr};
    pid_t id = 0;
    REQUIRE(posix_spawnp(&id, "sh", nullptr, nullptr, words.data(), environ) == 0);
    return id;
}

/// The program, at work in a shell's folder.
class Running {
public:
    Running(const Shell& shell, const Text& arguments)
        : id_(start_in(shell, fmt::format("'{}' {} >/dev/null 2>&1", BALMER_PROGRAM, arguments))) {}
    Running(const Running&) = delete;
    Running& operator=(const Running&) = delete;
    ~Running() {
        if (id_ != 0) stop_with(SIGKILL);
    }

    void send(int signal) const { kill(id_, signal); }

    /// The exit status, or minus the signal that killed it.
    int stop_with(int signal) {
        send(signal);
        int status = 0;
        waitpid(std::exchange(id_, 0), &status, 0);
        return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
    }

private:
    pid_t id_ = 0;
};

inline bool comes_true(const std::function<bool()>& condition) {
    for (int i = 0; i < 500 * patience_seconds && !condition(); ++i)
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    return condition();
}

using Channels = std::map<Text, std::vector<float>>;

inline Channels channels_in(const std::filesystem::path& file) {
    const image::Picture picture = image::read_picture(file);
    Channels channels{{"A", picture.alpha}};
    for (const Vec3f pixel : picture.pixels) channels["G"].push_back(pixel.y);
    for (const image::Layer& layer : picture.layers) {
        for (const image::Channel& channel : layer.channels)
            channels[layer.name + "." + channel.name] = channel.values;
    }
    return channels;
}

}  // namespace balmer::test
