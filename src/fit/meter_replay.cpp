#include "meter_replay.hpp"

#include <tbb/parallel_for.h>

#include "balmer/transport/meter_path.hpp"

#include "enclosures.hpp"
#include "meters/tally.hpp"
#include "replay.hpp"
#include "sample_keys.hpp"

namespace balmer::fit {
namespace {

class MeterSlopes final : public SlopeSensor {
public:
    MeterSlopes(const MeterScene& stage, const PlacedMeter& meter, std::uint32_t number,
                std::uint32_t seed, std::span<Tally> tallies)
        : stage_(stage), meter_(meter), number_(number), seed_(seed), tallies_(tallies) {}

    void start(PathBatch<CameraPath>& batch, std::size_t count) override {
        const auto key_of = [&](std::size_t) {
            return key_of_meter_path(seed_, number_, started_++);
        };
        batch.start(count, 2, key_of, [&](std::size_t i, CameraPath& path) {
            path.patience = meter_patience;
            start_reading(path, stage_.scene, meter_, batch.sample(i, 0), batch.sample(i, 1).third);
            return true;
        });
    }

    bool add(const Contribution& /*light*/) override { return true; }

    void add_slope(std::size_t change, const Contribution& slope) override {
        tallies_[change].add(slope, stage_.channels, 0);
    }

private:
    const MeterScene& stage_;
    const PlacedMeter& meter_;
    std::uint32_t number_, seed_, started_ = 0;
    std::span<Tally> tallies_;
};

}  // namespace

std::vector<std::vector<MeterReading>> replay_meters(const PreparedScene& prepared,
                                                     std::span<const WavelengthSet> channels,
                                                     std::span<const Meter> meters,
                                                     std::span<const ReflectanceChange> changes,
                                                     std::uint32_t samples, std::uint32_t seed) {
    const Accelerator accelerator(prepared.scene());
    MeterScene stage{prepared.scene(), accelerator, channels, prepared.light_groups().size()};
    const std::vector<LightSurroundings> surroundings = find_enclosures(stage.scene, accelerator);
    stage.count_bounces_from_meters();
    const std::vector<PlacedMeter> placed = place_meters(stage, meters);

    std::vector<std::vector<MeterReading>> slopes(changes.size(),
                                                  std::vector<MeterReading>(meters.size()));
    tbb::parallel_for(std::size_t{0}, meters.size(), [&](std::size_t meter) {
        std::vector<Tally> tallies(changes.size(), Tally(stage.group_count));
        MeterSlopes sensor(stage, placed[meter], meter, seed, tallies);
        replay_paths({stage.scene, accelerator}, sensor, changes,
                     std::uint64_t{samples} * replicate_count);
        for (std::size_t i = 0; i < tallies.size(); ++i) {
            tallies[i].samples = samples;
            slopes[i][meter] = tallies[i].reading();
        }
    });
    return slopes;
}

}  // namespace balmer::fit
