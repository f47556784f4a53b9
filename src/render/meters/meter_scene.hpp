#pragma once

#include "balmer/render/meter_bench.hpp"

#include "round.hpp"

namespace balmer {

/// See roulette.hpp. It was tuned in a daylit room.
inline constexpr float meter_patience = 1.6F;

/// A scene as meters see it.
struct MeterScene {
    Scene scene;
    const Accelerator& accelerator;
    std::span<const WavelengthSet> channels;
    std::size_t group_count = 0;
    /// Whether light paths are needed for some of the light.
    bool has_caustics = false;

    /// Allows for the bounce that a meter's path begins with; see meter_path.hpp.
    void count_bounces_from_meters() {
        scene.free_sharp_bounces = 0;
        scene.max_bounces = std::max(scene.max_bounces, scene.max_bounces + 1);
    }

    /// The diagonal of all finite objects, or infinity if there are none.
    float size() const {
        const Bounds& bounds = scene.aiming.finite_bounds;
        return bounds.empty() ? infinity : length(bounds.size());
    }
};

/// A meter that lies on a surface, or a rounding error behind it, is put just in front.
std::vector<PlacedMeter> place_meters(const MeterScene& stage, std::span<const Meter> meters);

/// These do the work of `MeterBench`.
Measurement read_meters(const MeterScene& stage, std::span<const PlacedMeter> meters,
                        std::span<const std::size_t> sensor_sizes, const MeterOptions& options);
std::vector<ViewPatch> scan_view(const MeterScene& stage, const PlacedMeter& eye,
                                 std::uint32_t seed);

}  // namespace balmer
