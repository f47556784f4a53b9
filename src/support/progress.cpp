#include "balmer/support/progress.hpp"

#include <algorithm>
#include <cstdio>
#include <string>

#include <fmt/core.h>
#include <unistd.h>

namespace balmer {
namespace {

std::string clock_face(double seconds) {
    const auto whole = static_cast<long>(std::min(seconds + 0.5, 1e9));
    if (whole < 3600) return fmt::format("{}:{:02}", whole / 60, whole % 60);
    return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

constexpr const char* clear_line = "\r\x1b[K";

}  // namespace

ProgressBar::ProgressBar() : start_(Clock::now()), on_terminal_(isatty(STDERR_FILENO) != 0) {}

ProgressBar::~ProgressBar() {
    if (on_terminal_ && last_shown_seconds_ > 0) std::fputs(clear_line, stderr);
}

void ProgressBar::show(double share_done) {
    const double elapsed = seconds_since(start_);
    const double interval = on_terminal_ ? 0.1 : std::clamp(elapsed / 10, 5.0, 60.0);
    if (elapsed < last_shown_seconds_ + interval || share_done <= 0) return;
    last_shown_seconds_ = elapsed;

    share_done = std::min(share_done, 1.0);
    const std::string figures =
        fmt::format("{:3}%  {} elapsed, {} left", static_cast<int>(100 * share_done),
                    clock_face(elapsed), clock_face(elapsed / share_done - elapsed));
    constexpr int width = 32;
    const std::string filled(static_cast<std::size_t>(share_done * width), '#');
    const std::string line = on_terminal_
                                 ? fmt::format("{}[{:.<{}}] {}", clear_line, filled, width, figures)
                                 : figures + '\n';
    std::fputs(line.c_str(), stderr);
}

}  // namespace balmer
