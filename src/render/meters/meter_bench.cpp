#include <tbb/parallel_for.h>

#include "balmer/support/seeds.hpp"

#include "enclosures.hpp"
#include "opening_search.hpp"

namespace balmer {
namespace {

Vec3f clear_position(const MeterScene& stage, const Meter& meter) {
    // Files of points are rounded, often to a tenth of a millimetre.
    const float rounding = 16 * relative_error * max_component(abs(meter.position));
    const float slack = std::max(std::min(2e-4F, 1e-4F * stage.size()), rounding);
    const Vec3f ahead = meter.frame.z;
    const Segment probe{meter.position + ahead * slack, -ahead, 0, 2 * slack};
    Hit hit;
    stage.accelerator.intersect({&probe, 1}, {&hit, 1});
    if (!hit.object) return meter.position;
    SurfacePoint point = stage.scene.point_at(hit, 0);
    point.error = 4 * point.error + slack / 64;
    return point.lifted(ahead);
}

/// Sends the skies' shadow rays through the windows round some meters, for as long as it lasts.
class WindowLighting {
public:
    WindowLighting(MeterScene& stage, std::span<const PlacedMeter> meters) {
        Lights& lights = stage.scene.lights;
        const auto is_sky = [](const FarLight& light) { return share_for_openings(light) > 0; };
        if (!stage.scene.has_see_through || std::ranges::none_of(lights.far, is_sky)) return;
        lights.openings = openings_ = find_openings(stage, meters);
        if (openings_.empty()) return;
        // An even sky is not worth a shadow ray in the open, but it is here.
        for (std::size_t i = 0; i <= lights.far.size(); ++i) {
            const bool is_own = i < lights.far.size() && is_sky(lights.far[i]);
            shares_.push_back(is_own || lights.far_probability(i) > 0 ? 1 : 0);
        }
        shares_.push_back(0);
        accumulate_shares(shares_);
        lights.choice = {shares_};
    }

private:
    std::vector<Opening> openings_;
    std::vector<float> shares_;
};

}  // namespace

std::vector<PlacedMeter> place_meters(const MeterScene& stage, std::span<const Meter> meters) {
    std::vector<PlacedMeter> placed(meters.size());
    tbb::parallel_for(std::size_t{0}, meters.size(), [&](std::size_t i) {
        placed[i] = {meters[i], stage.scene.camera_enclosure};
        placed[i].position = clear_position(stage, meters[i]);
        if (!stage.scene.solids.empty())
            placed[i].enclosure = enclosure_at(stage.scene, stage.accelerator, placed[i].position);
    });
    return placed;
}

struct MeterBench::Stage {
    const PreparedScene& prepared;
    std::span<const WavelengthSet> channels;
    Scene scene = prepared.scene();
    Accelerator accelerator{prepared.scene()};
    std::vector<LightSurroundings> surroundings;

    MeterScene seen_with(LightReach reach) const {
        MeterScene result{scene, accelerator, channels, prepared.light_groups().size()};
        std::uint32_t& bounces = result.scene.max_bounces;
        if (reach == LightReach::straight_from_lamps) {
            bounces = 0;
            Lights& lights = result.scene.lights;
            static constexpr std::array only_local{0.0F, 1.0F};
            lights.far = {};
            lights.choice = lights.local.empty() ? Distribution{} : Distribution{only_local};
        }
        result.has_caustics = bounces > 0 && scene.aiming.has_caustics();
        result.count_bounces_from_meters();
        return result;
    }
};

MeterBench::MeterBench(const PreparedScene& prepared, std::span<const WavelengthSet> channels)
    : stage_(new Stage{prepared, channels}) {
    stage_->surroundings = find_enclosures(stage_->scene, stage_->accelerator);
}

MeterBench::~MeterBench() = default;

Measurement MeterBench::read(std::span<const Meter> meters,
                             std::span<const std::size_t> sensor_sizes, LightReach reach,
                             const MeterOptions& options) const {
    MeterScene stage = stage_->seen_with(reach);
    const std::vector<PlacedMeter> placed = place_meters(stage, meters);
    const WindowLighting windows(stage, placed);
    return read_meters(stage, placed, sensor_sizes, options);
}

std::vector<ViewPatch> MeterBench::scan(const Meter& eye, LightReach reach,
                                        std::uint64_t seed) const {
    MeterScene stage = stage_->seen_with(reach);
    const std::vector<PlacedMeter> placed = place_meters(stage, {&eye, 1});
    const WindowLighting windows(stage, placed);
    return scan_view(stage, placed.front(), short_seed(seed));
}

}  // namespace balmer
