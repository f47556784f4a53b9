#include "gpu_tallies.hpp"

namespace balmer {

GpuTallies::GpuTallies(const MeterScene& stage) : tracer_(stage.scene) {
    sensor_.channels = channels_.assign(stage.channels);
    sensor_.group_count = stage.group_count;
}

void GpuTallies::begin(std::span<const PlacedMeter> meters, std::span<const Tally> tallies,
                       const std::function<std::uint32_t(std::uint32_t)>& seed_of_replicate) {
    plans_.clear();
    sensor_.paths_per_replicate = 0;
    for (std::uint32_t i = 0; i < tallies.size(); ++i) {
        if (tallies[i].pending == 0) continue;
        plans_.push_back({sensor_.paths_per_replicate, meters[i], i, tallies[i].samples});
        sensor_.paths_per_replicate += tallies[i].pending;
    }
    sensor_.plans = copied_plans_.assign(plans_);
    for (std::uint32_t i = 0; i < replicate_count; ++i) sensor_.seeds[i] = seed_of_replicate(i);
    sensor_.sums = sums_.zeros(plans_.size());
    sensor_.group_sums = group_sums_.zeros(plans_.size() * sensor_.group_count);
}

RenderCounts GpuTallies::trace(const Round& round, std::uint32_t first_replicate,
                               std::uint32_t count) {
    sensor_.first_replicate = first_replicate;
    return tracer_.trace_meters(round, sensor_, sensor_.paths_per_replicate * count);
}

void GpuTallies::add_to(std::span<Tally> tallies) {
    const std::vector<Vec3d> group_sums = group_sums_.read();
    for_each_in(sums_, sums_read_, [&](std::size_t plan, const gpu::MeterSum& sum) {
        // Floats cannot hold what the order of the GPU's sums has changed.
        const auto rounded = [](Vec3d value) { return cast<double>(cast<float>(value)); };
        Tally& tally = tallies[plans_[plan].number];
        for (int set = 0; set < wavelength_set_count; ++set) {
            Spectrum::Lanes lanes;
            std::ranges::copy(sum.bins[set], lanes.begin());
            tally.sums.bins[set] += Spectrum(lanes);
        }
        for (std::size_t group = 0; group < sensor_.group_count; ++group)
            tally.sums.by_group[group] += rounded(group_sums[plan * sensor_.group_count + group]);
        for (std::uint32_t i = 0; i < replicate_count; ++i)
            tally.replicates[i] += rounded(sum.replicates[i]);
        tally.gathered += static_cast<float>(sum.gathered);
    });
}

}  // namespace balmer
