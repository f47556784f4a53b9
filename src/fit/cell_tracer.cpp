#include "cell_tracer.hpp"

#include <tbb/parallel_for.h>

#include "enclosures.hpp"
#include "replay.hpp"

namespace balmer::fit {
namespace {

/// A run of cells, with sums for the picture, then for each slope, then for each group.
class CellSensor final : public SlopeSensor {
public:
    CellSensor(const Round& round, const CellSampling& sampling, std::size_t first_cell,
               std::size_t cell_count, std::size_t slope_count, std::span<const double> gains)
        : round_(round),
          sampling_(sampling),
          first_cell_(first_cell),
          cell_count_(cell_count),
          slope_count_(slope_count),
          gains_(gains),
          sums_((1 + slope_count + gains.size()) * cell_count) {}

    void start(PathBatch<CameraPath>& batch, std::size_t count) override {
        const std::uint32_t each = sampling_.paths_per_cell;
        const auto key_of = [&](std::size_t i) {
            return SampleKey::of(hash(round_.seed, first_cell_ + (started_ + i) / each),
                                 (started_ + i) % each);
        };
        batch.start(count, blocks::start_count, key_of, [&](std::size_t i, CameraPath& path) {
            path.patience = round_.patience;
            path.target = (started_ + i) / each;
            const PixelRegion own = sampling_.cells.pixels_of(first_cell_ + path.target);
            const Vec2i pixel = cast<int>(batch.sample(i, 2).pair * cast<float>(own.size));
            return start_camera_path(path, round_.scene, own.origin + pixel, batch.sample(i, 0),
                                     needs_lens(round_.scene) ? batch.sample(i, 1) : Sample{});
        });
        started_ += count;
    }

    bool add(const Contribution& light) override {
        if (!gains_.empty()) add_to(1 + slope_count_ + light.light_group, light, 1);
        return add_to(0, light, gain_of(light));
    }

    void add_slope(std::size_t change, const Contribution& slope) override {
        add_to(1 + change, slope, gain_of(slope));
    }

    void store(std::span<Plane> planes) const {
        for (std::size_t i = 0; i < sums_.size(); ++i) {
            planes[i / cell_count_][first_cell_ + i % cell_count_] =
                cast<float>(sums_[i] / static_cast<double>(sampling_.paths_per_cell));
        }
    }

private:
    double gain_of(const Contribution& light) const {
        return gains_.empty() ? 1 : gains_[light.light_group];
    }

    bool add_to(std::size_t plane, const Contribution& light, double gain) {
        const Maybe<Splat> splat = splat_of(light, round_.scene.wavelength_sets);
        if (splat) sums_[plane * cell_count_ + light.target] += cast<double>(splat->rgb) * gain;
        return bool(splat);
    }

    const Round& round_;
    const CellSampling& sampling_;
    std::size_t first_cell_, cell_count_, slope_count_;
    std::span<const double> gains_;
    std::vector<Vec3d> sums_;
    std::uint64_t started_ = 0;
};

}  // namespace

TracedCells trace_cells(const PreparedScene& prepared, const CellSampling& sampling,
                        std::span<const ReflectanceChange> changes, std::span<const double> gains) {
    const Accelerator accelerator(prepared.scene());
    Scene scene = prepared.scene();
    scene.aiming = {};
    const std::vector<LightSurroundings> surroundings = find_enclosures(scene, accelerator);
    Round round{scene, accelerator, sampling.seed};
    round.patience = roulette_patience(1);

    constexpr std::size_t paths_per_task = 4096;
    const std::size_t count = sampling.cells.count();
    const std::size_t run = std::max<std::size_t>(paths_per_task / sampling.paths_per_cell, 1);
    std::vector<Plane> planes(1 + changes.size() + gains.size(), Plane(count));
    tbb::parallel_for(std::size_t{0}, count, run, [&](std::size_t first) {
        const std::size_t own = std::min(run, count - first);
        CellSensor sensor(round, sampling, first, own, changes.size(), gains);
        replay_paths(round, sensor, changes, own * sampling.paths_per_cell);
        sensor.store(planes);
    });
    const auto first = std::make_move_iterator(planes.begin());
    const auto groups = first + 1 + std::ssize(changes);
    return {*first, {first + 1, groups}, {groups, groups + std::ssize(gains)}};
}

}  // namespace balmer::fit
