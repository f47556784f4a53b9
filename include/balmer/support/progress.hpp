#pragma once

#include "balmer/support/clock.hpp"

namespace balmer {

/// Shows on stderr how far a job has come and how long it has left: as a bar on a terminal, and as
/// an occasional whole line elsewhere. A quick job shows nothing.
class ProgressBar {
public:
    ProgressBar();
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar();

    void show(double share_done);

private:
    Clock::time_point start_;
    double last_shown_seconds_ = 0;
    bool on_terminal_;
};

}  // namespace balmer
