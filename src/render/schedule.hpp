#pragma once

#include <mutex>

#include "balmer/render/render.hpp"

namespace balmer {

/// How many samples each round has, when to stop, and how far along the work is. Rounds grow to a
/// steady size. Their sizes follow from counts alone, and the clock only decides where the last one
/// is cut. Counts of samples are for each of the films.
class Schedule {
public:
    Schedule(const RenderOptions& options, std::size_t pixel_count, std::uint32_t largest_round);

    /// Two independent halves if the noise or the variance is to be measured.
    std::uint32_t film_count() const { return film_count_; }
    std::uint32_t done() const { return done_; }
    std::optional<double> noise() const { return noise_; }
    /// Of all parts together.
    std::uint32_t total() const;
    /// Those before a checkpoint count too.
    double seconds() const;
    double seconds_for(std::uint32_t samples) const;

    /// Zero when it is time to stop.
    std::uint32_t next_round();
    void finish_round(std::uint32_t samples, std::span<const Film> films);

    /// Any thread may call this.
    void count_paths(std::uint64_t paths);

    void transfer(Archive& archive);

private:
    std::uint32_t samples_left() const;
    std::uint32_t samples_to_noise() const;

    const RenderOptions& options_;
    std::size_t pixel_count_;
    std::uint32_t largest_round_, film_count_;
    std::uint32_t done_ = 0;
    bool was_cut_ = false;
    std::optional<double> noise_;
    double paths_ = 0, paths_at_noise_ = 0;
    /// From a checkpoint. Progress is through what was left then.
    double paths_before_ = 0, seconds_before_ = 0;
    bool has_begun_ = false;
    std::mutex mutex_;
    Clock::time_point start_ = Clock::now();
};

}  // namespace balmer
