#include "schedule.hpp"

#include <algorithm>

#include "balmer/film/noise.hpp"

namespace balmer {
namespace {

double seconds_between(Clock::time_point from, Clock::time_point to) {
    return std::chrono::duration<double>(to - from).count();
}

}  // namespace

Schedule::Schedule(const RenderOptions& options, std::size_t pixel_count,
                   std::uint32_t largest_round)
    : options_(options),
      pixel_count_(pixel_count),
      largest_round_(largest_round),
      film_count_((options.noise || options.passes.variance) && options.samples_per_pixel > 1 ? 2
                                                                                              : 1) {
}

double Schedule::seconds() const { return seconds_between(start_, Clock::now()); }

std::uint32_t Schedule::next_round() {
    // Only a last round may be cut by the clock, or the rounds after it would depend on it.
    if (was_cut_) return 0;
    const std::uint32_t planned =
        std::min(std::clamp(done_, 1U, largest_round_), samples_to_noise());
    const std::uint32_t count = std::min(planned, samples_left());
    was_cut_ = count < planned;
    return count;
}

void Schedule::finish_round(std::uint32_t samples, std::span<const Film> films) {
    done_ += samples;
    if (film_count_ == 1 || !options_.noise) return;
    noise_ = relative_noise(films[0], films[1]);
    paths_at_noise_ = paths_;
}

std::uint32_t Schedule::samples_left() const {
    const std::uint32_t wanted = options_.samples_per_pixel / film_count_ - done_;
    if (!options_.deadline || done_ == 0) return wanted;
    // The margin allows for a round that runs slower than those before it.
    constexpr double margin = 1.1;
    const double affordable =
        seconds_between(Clock::now(), *options_.deadline) / (margin * seconds() / done_);
    return static_cast<std::uint32_t>(std::clamp<double>(affordable, 0, wanted));
}

/// Noise falls about as the root of the count. The first few samples may all have missed the light.
std::uint32_t Schedule::samples_to_noise() const {
    constexpr std::uint32_t fewest_trusted = 8;
    if (!options_.noise || !noise_ || done_ < fewest_trusted) return ~0U;
    const double more = done_ * (square(*noise_ / *options_.noise) - 1);
    return more <= 0
               ? 0
               : static_cast<std::uint32_t>(std::clamp<double>(more, done_ / 32.0 + 1, done_));
}

void Schedule::count_paths(std::uint64_t paths) {
    const std::scoped_lock lock(mutex_);
    paths_ += static_cast<double>(paths);
    if (!options_.on_progress) return;
    double share = paths_ / (static_cast<double>(pixel_count_) * options_.samples_per_pixel);
    if (options_.deadline && *options_.deadline > start_)
        share = std::max(share, seconds() / seconds_between(start_, *options_.deadline));
    if (options_.noise && noise_)
        share = std::max(share, square(*options_.noise / *noise_) * paths_ / paths_at_noise_);
    options_.on_progress(share);
}

}  // namespace balmer
