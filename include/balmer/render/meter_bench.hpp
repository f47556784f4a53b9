#pragma once

#include <memory>

#include "balmer/render/render.hpp"
#include "balmer/transport/meter_path.hpp"

namespace balmer {

/// What a meter has read, in the three channels of the sets that it was given.
struct MeterReading {
    Vec3d value;
    /// Widened for the small number of replicates, so that two errors hold 95% of cases.
    Vec3d error;
    std::vector<Vec3d> by_group;
    /// The power in each wavelength bin.
    std::array<Spectrum, wavelength_set_count> bins{};

    void transfer(Archive& archive) { archive(value, error, by_group, bins); }
};

struct MeterOptions {
    /// The relative error to reach in each of the first two channels; see `Measurement::noise`.
    double noise = 0.005;
    std::optional<Clock::time_point> deadline;
    std::uint64_t seed = 0;
    /// Told the share of the work that is done.
    std::function<void(double)> on_progress;
    Checkpoints checkpoints;
    /// Other work of the same job, which checkpoints hold too. Before the first round this is
    /// called to do one short piece after another, until it finds none.
    std::function<bool()> run_errand;
    Transfer transfer_errands;
};

struct Measurement {
    std::vector<MeterReading> readings;
    /// The worst relative error. A value counts as at least 1% of its sensor's mean.
    double noise = 0;
    RenderCounts counts;
    /// How far checkpoints say that it has come.
    std::uint64_t work = 0;
    /// By `Checkpoints::call`. There are no readings if that came before the first round ended.
    bool was_stopped = false;
    /// For when the results cannot be stored.
    std::function<void()> save_checkpoint;
};

/// A patch of the half of all directions that a meter faces.
struct ViewPatch {
    /// In the meter's frame.
    Vec3f direction;
    double solid_angle = 0;
    /// In the first channel.
    double luminance = 0;
};

enum class LightReach : std::uint8_t { all, straight_from_lamps };

/// Reads meters in a scene that was prepared for a study. It uses the threads of the calling TBB
/// arena, and no result depends on how many there are.
class MeterBench {
public:
    /// `channels` are the scene's wavelength sets with responses of the caller's choice. Both must
    /// outlive this.
    MeterBench(const PreparedScene& prepared, std::span<const WavelengthSet> channels);
    ~MeterBench();

    /// Each sensor's meters follow those of the one before.
    Measurement read(std::span<const Meter> meters, std::span<const std::size_t> sensor_sizes,
                     LightReach reach, const MeterOptions& options) const;

    /// Cuts the view into patches, which are finest where the square of the luminance is largest.
    std::vector<ViewPatch> scan(const Meter& eye, LightReach reach, std::uint64_t seed) const;

private:
    struct Stage;
    std::unique_ptr<Stage> stage_;
};

}  // namespace balmer
