#include <bit>

#include "balmer/support/seeds.hpp"

#include "head_pass.hpp"
#include "meter_tracer.hpp"
#include "photon_pass.hpp"

namespace balmer {
namespace {

constexpr std::uint32_t most_meter_samples = 1 << 24;
/// For each replicate. Checkpoints come between rounds, so those cannot grow without end.
constexpr double most_paths_in_round = 1 << 22;

/// Rounds up to a run that is well stratified, and that draws every set of wavelengths alike.
std::uint32_t whole_run(double samples) {
    const auto count = static_cast<std::uint32_t>(std::min<double>(samples, most_meter_samples));
    const std::uint32_t step =
        std::max<std::uint32_t>(std::bit_floor(count) / 4, wavelength_set_count);
    return (count + step - 1) / step * step;
}

/// Gives each meter samples in rounds, until its own error is small enough. The rounds follow from
/// sums alone, and the clock only decides where the last one is cut.
class MeterRounds {
public:
    MeterRounds(const MeterScene& stage, std::span<const PlacedMeter> meters,
                std::span<const std::size_t> sensor_sizes, MeterOptions options)
        : stage_(stage),
          meters_(meters),
          sensor_sizes_(sensor_sizes),
          options_(std::move(options)),
          tallies_(meters.size(), Tally(stage.group_count)),
          errors_(meters.size()),
          // Fewer may all miss a small source, and so show no error. A few meters can afford more.
          fewest_trusted_(whole_run(std::clamp(16384.0 / meters.size(), 64.0, 2048.0))) {
        if (stage.has_caustics) heads_.emplace(stage, meters, seed_of(replicate_count));
        keeper_.emplace(
            options_.checkpoints, [this](Archive& archive) { transfer(archive); }, work_);
    }

    Measurement run() {
        const bool has_ended = run_errands() && run_rounds();
        Measurement result{.noise = std::ranges::max(errors_),
                           .counts = counts_,
                           .work = work_,
                           .was_stopped = !has_ended};
        if (round_number_ == 0) return result;
        result.readings.reserve(tallies_.size());
        for (const Tally& tally : tallies_) result.readings.push_back(tally.reading());
        return result;
    }

    /// It needs neither the scene nor the meters.
    void save() { keeper_->save(); }

private:
    void transfer(Archive& archive) {
        archive(work_, round_number_, counts_, seconds_per_path_, errors_, tallies_);
        if (heads_) archive(*heads_);
        if (options_.transfer_errands) options_.transfer_errands(archive);
    }

    bool run_errands() {
        for (bool found_one = bool(options_.run_errand); found_one; work_ += found_one ? 1 : 0) {
            if (!keeper_->run(0, [&](Alarm) { found_one = options_.run_errand(); })) return false;
        }
        return true;
    }

    bool run_rounds() {
        paths_before_ = static_cast<double>(counts_.paths);
        for (bool is_last = false; !is_last;) {
            plan_round();
            is_last = cut_to_deadline();
            if (pending_paths() == 0) break;
            if (!keeper_->run(seconds_per_path_ * pending_paths(),
                              [&](Alarm alarm) { trace_round(alarm); }))
                return false;
        }
        return true;
    }

    std::uint32_t seed_of(std::uint32_t replicate) const {
        return hash(short_seed(options_.seed), replicate);
    }

    /// Aims a little below the limit. Stopping at the first estimate that dips under it would
    /// favour estimates that are too low.
    std::uint32_t samples_wanted(std::size_t meter) const {
        const std::uint32_t done = tallies_[meter].samples;
        if (done < fewest_trusted_) return fewest_trusted_;
        if (errors_[meter] <= options_.noise) return done;
        return whole_run(done * square(errors_[meter] / (0.9 * options_.noise)));
    }

    void plan_round() {
        paths_expected_ = 0;
        for (std::size_t i = 0; i < tallies_.size(); ++i) {
            Tally& tally = tallies_[i];
            const std::uint32_t wanted = samples_wanted(i);
            tally.pending = std::min(wanted, std::max(4 * tally.samples, 1U)) - tally.samples;
            paths_expected_ += static_cast<double>(wanted) * replicate_count;
        }
        const double share = most_paths_in_round / pending_paths();
        if (share >= 1) return;
        for (Tally& tally : tallies_)
            tally.pending = std::min(tally.pending, whole_run(tally.pending * share + 1));
    }

    /// Of one replicate.
    double pending_paths() const {
        double paths = 0;
        for (const Tally& tally : tallies_) paths += tally.pending;
        return paths;
    }

    /// Returns whether the round had to be cut. The first never is.
    bool cut_to_deadline() {
        if (!options_.deadline || round_number_ == 0) return false;
        // The margin allows for a round that runs slower than the one before it.
        constexpr double margin = 1.2;
        const double share = seconds_between(Clock::now(), *options_.deadline) /
                             (margin * seconds_per_path_ * pending_paths());
        if (share >= 1) return false;
        for (Tally& tally : tallies_)
            tally.pending = static_cast<std::uint32_t>(tally.pending * std::max(share, 0.0));
        return true;
    }

    /// Light paths to trace for each camera path. Noise from each side falls with its own count, so
    /// the best split follows the root of their share. A trickle goes on regardless.
    double light_paths_for(double Tally::* part) const {
        double weighted = 0;
        for (const Tally& tally : tallies_) {
            const double whole = tally.samples > 0 ? tally.mean().y * tally.samples : 0;
            if (whole > 0) weighted += tally.pending * (tally.*part / (whole * replicate_count));
        }
        const double share = std::min(weighted / pending_paths(), 1.0);
        return std::max(3 * std::sqrt(share / (1.05 - share)), 1.0 / 32);
    }

    void trace_round(Alarm alarm) {
        const Clock::time_point start = Clock::now();
        const double paths = pending_paths();
        const double photon_count = paths * light_paths_for(&Tally::gathered);
        const double head_count = paths * light_paths_for(&Tally::through_head);
        if (heads_) heads_->prepare_for(head_count, tallies_);
        for (std::uint32_t replicate = 0; replicate < replicate_count; ++replicate) {
            Round round{stage_.scene, stage_.accelerator, seed_of(replicate)};
            round.patience = meter_patience;
            round.alarm = alarm;
            if (heads_) {
                counts_ += photons_.run(round, round_number_, photon_count);
                counts_ += heads_->run(round, round_number_, replicate, head_count, tallies_);
            }
            counts_ += trace_meters(stage_, round, replicate, meters_, tallies_);
            report_progress();
        }
        for (Tally& tally : tallies_) tally.samples += std::exchange(tally.pending, 0);
        seconds_per_path_ = seconds_since(start) / paths;
        work_ += static_cast<std::uint64_t>(paths) * replicate_count;
        ++round_number_;
        measure_errors();
    }

    void measure_errors() {
        std::size_t first = 0;
        for (const std::size_t size : sensor_sizes_) {
            Vec3d floor;
            for (std::size_t i = first; i < first + size; ++i)
                floor += tallies_[i].mean() * (0.01 / static_cast<double>(size));
            for (std::size_t i = first; i < first + size; ++i) {
                const Vec3d scale = max(max(tallies_[i].mean(), floor), {1e-300, 1e-300, 0});
                const Vec3d error = tallies_[i].error();
                errors_[i] = std::max(error.x / scale.x, error.y / scale.y);
            }
            first += size;
        }
    }

    void report_progress() const {
        // Until the errors are trusted, nothing is known of how long it will take.
        if (!options_.on_progress) return;
        double share = tallies_.front().samples < fewest_trusted_
                           ? 0
                           : (counts_.paths - paths_before_) / (paths_expected_ - paths_before_);
        if (options_.deadline && *options_.deadline > start_)
            share = std::max(share,
                             seconds_since(start_) / seconds_between(start_, *options_.deadline));
        if (share > 0) options_.on_progress(share);
    }

    const MeterScene& stage_;
    std::span<const PlacedMeter> meters_;
    std::span<const std::size_t> sensor_sizes_;
    MeterOptions options_;
    std::vector<Tally> tallies_;
    /// Relative, as `Measurement::noise`.
    std::vector<double> errors_;
    std::uint32_t fewest_trusted_;
    std::optional<HeadPass> heads_;
    PhotonPass photons_;
    std::uint32_t round_number_ = 0;
    RenderCounts counts_;
    /// The meters' paths, and one for each errand.
    std::uint64_t work_ = 0;
    std::optional<RoundKeeper> keeper_;
    double paths_before_ = 0, paths_expected_ = 0, seconds_per_path_ = 0;
    Clock::time_point start_ = Clock::now();
};

}  // namespace

Measurement read_meters(const MeterScene& stage, std::span<const PlacedMeter> meters,
                        std::span<const std::size_t> sensor_sizes, const MeterOptions& options) {
    const auto rounds = std::make_shared<MeterRounds>(stage, meters, sensor_sizes, options);
    Measurement measurement = rounds->run();
    if (options.checkpoints.save) measurement.save_checkpoint = [rounds] { rounds->save(); };
    return measurement;
}

}  // namespace balmer
