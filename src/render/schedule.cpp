#include "schedule.hpp"

#include <algorithm>

#include "balmer/film/noise.hpp"

namespace balmer {
namespace {

std::uint32_t film_count_for(const RenderOptions& options) {
    return (options.noise || options.passes.variance) && options.samples_per_pixel > 1 ? 2 : 1;
}

}  // namespace

std::uint32_t samples_of_part(const RenderOptions& options) {
    const std::uint32_t films = film_count_for(options);
    return options.part.share_of(options.samples_per_pixel / films) * films;
}

Schedule::Schedule(const RenderOptions& options, std::size_t pixel_count,
                   std::uint32_t largest_round)
    : options_(options),
      pixel_count_(pixel_count),
      largest_round_(largest_round),
      film_count_(film_count_for(options)) {}

std::uint32_t Schedule::total() const { return options_.samples_per_pixel / film_count_; }

double Schedule::seconds() const { return seconds_before_ + seconds_since(start_); }

double Schedule::seconds_for(std::uint32_t samples) const {
    return seconds() * samples / std::max(done_, 1U);
}

void Schedule::transfer(Archive& archive) {
    double spent = seconds();
    archive(done_, noise_, paths_, paths_at_noise_, spent);
    if (has_begun_) return;
    paths_before_ = paths_;
    seconds_before_ = spent;
}

std::uint32_t Schedule::next_round() {
    has_begun_ = true;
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
    const std::uint32_t wanted = std::max(samples_of_part(options_) / film_count_, done_) - done_;
    if (!options_.deadline || done_ == 0) return wanted;
    // The margin allows for a round that runs slower than those before it.
    constexpr double margin = 1.1;
    const double affordable =
        seconds_between(Clock::now(), *options_.deadline) / (margin * seconds_for(1));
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
    double expected = static_cast<double>(pixel_count_) * samples_of_part(options_);
    if (options_.noise && noise_)
        expected = std::min(expected, paths_at_noise_ * square(*noise_ / *options_.noise));
    double share = (paths_ - paths_before_) / std::max(expected - paths_before_, 1.0);
    if (options_.deadline && *options_.deadline > start_) {
        share =
            std::max(share, seconds_since(start_) / seconds_between(start_, *options_.deadline));
    }
    options_.on_progress(share);
}

}  // namespace balmer
