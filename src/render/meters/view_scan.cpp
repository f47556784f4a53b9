#include <tbb/parallel_for.h>

#include "balmer/transport/meter_path.hpp"

#include "meter_scene.hpp"
#include "path_tracer.hpp"
#include "photon_pass.hpp"

namespace balmer {
namespace {

/// A part of the unit square, which maps evenly onto the view.
struct ViewCell {
    Vec2f corner;
    float side = 0;
    double luminance = 0;

    Vec3f direction(Vec2f u) const { return sample_cap(corner + u * side, 1); }
    double solid_angle() const { return 2 * std::numbers::pi * square(side); }
    double glare() const { return square(luminance) * solid_angle(); }
};

constexpr std::uint32_t samples_per_view_cell = wavelength_set_count;

class ViewSensor final : public PathSensor {
public:
    ViewSensor(const MeterScene& stage, const PlacedMeter& eye, std::span<ViewCell> cells,
               std::uint32_t seed)
        : stage_(stage), eye_(eye), cells_(cells), seed_(seed) {}

    void start(PathBatch<CameraPath>& batch, std::size_t count) override {
        const auto cell_of = [&](std::size_t i) {
            return static_cast<std::uint32_t>((started_ + i) / samples_per_view_cell);
        };
        const auto key_of = [&](std::size_t i) {
            return SampleKey::of(hash(seed_, cell_of(i)), (started_ + i) % samples_per_view_cell);
        };
        batch.start(count, 2, key_of, [&](std::size_t i, CameraPath& path) {
            const Sample u = batch.sample(i, 0);
            path.patience = meter_patience;
            path.target = cell_of(i);
            const Vec3f direction = eye_.frame.from_local(cells_[path.target].direction(u.pair));
            start_meter_path(path, stage_.scene,
                             {eye_.position, direction, batch.sample(i, 1).third}, eye_.enclosure,
                             {u.third, u.fourth});
            return true;
        });
        started_ += count;
    }

    bool add(const Contribution& light) override {
        const float luminance = stage_.channels[light.wavelength_set].response(light.value).x;
        if (!std::isfinite(luminance)) return false;
        cells_[light.target].luminance += luminance / samples_per_view_cell;
        return true;
    }

private:
    const MeterScene& stage_;
    const PlacedMeter& eye_;
    std::span<ViewCell> cells_;
    std::uint32_t seed_;
    std::size_t started_ = 0;
};

void trace_cells(const MeterScene& stage, const Round& round, const PlacedMeter& eye,
                 std::span<ViewCell> cells, std::uint32_t seed) {
    constexpr std::size_t per_task = 64;
    tbb::parallel_for(std::size_t{0}, cells.size(), per_task, [&](std::size_t first) {
        const std::span own = cells.subspan(first, std::min(per_task, cells.size() - first));
        ViewSensor sensor(stage, eye, own, hash(seed, first));
        trace_paths(round, sensor, own.size() * samples_per_view_cell);
    });
}

void add_parts(const ViewCell& cell, int across, std::vector<ViewCell>& cells) {
    const float side = cell.side / static_cast<float>(across);
    for (int i = 0; i < across * across; ++i)
        cells.push_back({cell.corner + cast<float>(Vec2i{i % across, i / across}) * side, side});
}

/// A sun is too small to be sure of finding by chance.
bool may_hold_sun(const Scene& scene, const Meter& eye, const ViewCell& cell) {
    const Vec3f middle = eye.frame.from_local(cell.direction({0.5F, 0.5F}));
    return std::ranges::any_of(scene.lights.far, [&](const FarLight& light) {
        const auto* sun = std::get_if<DistantLight>(&light);
        return sun != nullptr && length(sun->direction - middle) < 3 * cell.side;
    });
}

}  // namespace

std::vector<ViewPatch> scan_view(const MeterScene& stage, const PlacedMeter& eye,
                                 std::uint32_t seed) {
    constexpr int first_across = 80, most_halvings = 6;
    // A cell that the edge of a source cuts understates its glare.
    constexpr double largest_share = 2e-4;
    Round round{stage.scene, stage.accelerator, seed};
    PhotonPass photons;
    if (stage.has_caustics) photons.run(round, 0, 1 << 18);

    std::vector<ViewPatch> patches;
    double settled_glare = 0;
    std::vector<ViewCell> cells;
    add_parts({{}, 1}, first_across, cells);
    for (int halvings = 0; !cells.empty(); ++halvings) {
        trace_cells(stage, round, eye, cells, hash(seed, halvings));
        double glare = settled_glare;
        for (const ViewCell& cell : cells) glare += cell.glare();
        for (const ViewCell& cell : std::exchange(cells, {})) {
            if (halvings < most_halvings &&
                (cell.glare() > largest_share * glare || may_hold_sun(stage.scene, eye, cell))) {
                add_parts(cell, 2, cells);
                continue;
            }
            settled_glare += cell.glare();
            patches.push_back({cell.direction({0.5F, 0.5F}), cell.solid_angle(), cell.luminance});
        }
    }
    return patches;
}

}  // namespace balmer
