#pragma once

#include <bit>
#include <cstring>

#include "cli/running.hpp"

namespace balmer::test {

/// A screenshot, in 8-bit sRGB.
class Screen {
public:
    /// An X window dump of 32 bits a pixel, whose header is big-endian.
    explicit Screen(Text dump) : dump_(std::move(dump)) {}

    Vec3<int> at(Vec2i place) const {
        constexpr std::size_t colour_entry = 12;
        const std::size_t start =
            field(0) + colour_entry * field(19) + field(12) * place.y + std::size_t{4} * place.x;
        const auto byte = [&](int i) { return static_cast<unsigned char>(dump_.at(start + i)); };
        return {byte(2), byte(1), byte(0)};
    }

private:
    std::size_t field(std::size_t index) const {
        std::uint32_t value = 0;
        std::memcpy(&value, &dump_.at(4 * index), 4);
        return std::byteswap(value);
    }

    Text dump_;
};

/// An X server of its own, which programs started from now on use. Its size puts the top left
/// corner of a centred window of 800 by 480 at `corner`.
class Desktop {
public:
    static constexpr Vec2i corner{100, 60};

    Desktop() {
        folder_.write("display", "");
        server_ = start_in(folder_,
                           "Xvfb -displayfd 1 -nolisten tcp -noreset -screen 0 1000x600x24 "
                           "-fbdir . >display 2>log");
        Text number;
        REQUIRE_MESSAGE(
            comes_true([&] { return (number = read_file(folder_ / "display")).ends_with('\n'); }),
            "Xvfb did not start; `tools/setup --dev` installs it");
        number.pop_back();
        setenv("DISPLAY", (":" + number).c_str(), 1);
        setenv("SDL_VIDEODRIVER", "x11", 1);
    }
    Desktop(const Desktop&) = delete;
    Desktop& operator=(const Desktop&) = delete;
    ~Desktop() {
        unsetenv("DISPLAY");
        kill(server_, SIGTERM);
        waitpid(server_, nullptr, 0);
    }

    /// What xdotool prints.
    Text act(const Text& commands) const {
        const std::filesystem::path out = folder_ / "out";
        const int status =
            std::system(fmt::format("xdotool {} >'{}' 2>&1", commands, out.string()).c_str());
        return status == 0 ? read_file(out) : "";
    }

    /// Places are the window's.
    void point_at(Vec2i place) const {
        act(fmt::format("mousemove {} {}", corner.x + place.x, corner.y + place.y));
    }

    void drag(int button, Vec2i from, Vec2i to) const {
        point_at(from);
        act(fmt::format("mousedown {}", button));
        point_at(to);
        act(fmt::format("mouseup {}", button));
    }

    Vec3<int> colour_at(Vec2i place) const {
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
        return Screen(read_file(folder_ / "Xvfb_screen0")).at(corner + place);
    }

    bool has_title(const Text& part) const {
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
        return contains(act("search --name Balmer getwindowname"), part);
    }

private:
    Scratch folder_;
    pid_t server_ = 0;
};

}  // namespace balmer::test
