#pragma once

#include "gpu/tracer.hpp"
#include "tally.hpp"

namespace balmer {

/// A round's sums for the meters that have samples pending, while those are on the GPU.
class GpuTallies {
public:
    explicit GpuTallies(const MeterScene& stage);

    gpu::Tracer& tracer() { return tracer_; }

    void begin(std::span<const PlacedMeter> meters, std::span<const Tally> tallies,
               const std::function<std::uint32_t(std::uint32_t)>& seed_of_replicate);
    /// Traces a run of replicates together.
    RenderCounts trace(const Round& round, std::uint32_t first_replicate, std::uint32_t count);
    void add_to(std::span<Tally> tallies);

private:
    gpu::Tracer tracer_;
    gpu::MeterSensor sensor_;
    std::vector<gpu::MeterPlan> plans_;
    gpu::Buffer<gpu::MeterPlan> copied_plans_;
    gpu::Buffer<WavelengthSet> channels_;
    gpu::Buffer<gpu::MeterSum> sums_;
    gpu::Buffer<Vec3d> group_sums_;
    gpu::PinnedArray<gpu::MeterSum> sums_read_;
};

}  // namespace balmer
