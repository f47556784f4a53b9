#include "tile_tracer.hpp"

#include "path_tracer.hpp"
#include "sample_keys.hpp"
#include "tile_passes.hpp"

namespace balmer {
namespace {

class TileSensor final : public PathSensor {
public:
    TileSensor(const Round& round, TileEffort::Share share, Film& tile,
               std::vector<LedSplat>& leads)
        : round_(round),
          scene_(round.scene),
          share_(share),
          weight_(share.weight_in(round.sample_count)),
          tile_(tile),
          leads_(leads) {}

    /// A pixel's samples start side by side, which makes their packets coherent.
    [[gnu::flatten]] void start(PathBatch<CameraPath>& batch, std::size_t count) override {
        PerPath<std::uint32_t> targets;
        PerPath<Vec2i> pixels;
        const auto key_of = [&](std::size_t i) {
            if (next_target_ == 0 || samples_started_ == share_.count) next_pixel();
            targets[i] = next_target_ - 1;
            pixels[i] = pixel_;
            return SampleKey::of(stream_, round_.part.place_of(share_.first + samples_started_++,
                                                               round_.total_samples));
        };
        const bool has_lens = needs_lens(scene_);
        batch.start(count, has_lens ? 2 : 1, key_of, [&](std::size_t i, CameraPath& path) {
            path.patience = round_.patience;
            path.target = targets[i];
            Sample u_film = batch.sample(i, 0);
            if (round_.pixel_extent < 1)
                u_film.pair = mix(Vec2f{0.5F, 0.5F}, u_film.pair, round_.pixel_extent);
            return start_camera_path(path, scene_, pixels[i], u_film,
                                     has_lens ? batch.sample(i, 1) : Sample{});
        });
    }

    [[gnu::flatten]] bool add(const Contribution& light) override {
        const Maybe<Splat> splat = splat_of(light, scene_.wavelength_sets);
        if (!splat) return false;
        tile_.add({splat->rgb * weight_, splat->pixel, splat->is_caustic});
        if (round_.light_paths.wants_leads && light.lead.gain > 0)
            leads_.push_back({light.lead, *splat});
        return true;
    }

    float weight() const { return weight_; }

private:
    void next_pixel() {
        pixel_ = tile_.region().pixel_at(next_target_++);
        stream_ = stream_of_pixel(round_.seed, pixel_);
        samples_started_ = 0;
    }

    const Round& round_;
    const Scene& scene_;
    TileEffort::Share share_;
    /// How many samples a path stands for.
    float weight_;
    Film& tile_;
    std::vector<LedSplat>& leads_;
    /// The pixel whose paths are being started.
    Vec2i pixel_;
    std::uint32_t stream_ = 0, next_target_ = 0, samples_started_ = 0;
};

}  // namespace

RenderCounts trace_tile(const Round& round, TileEffort::Share share, Film& tile,
                        std::vector<LedSplat>& leads) {
    TileSensor sensor(round, share, tile, leads);
    std::unique_ptr<TilePasses> passes;
    if (round.passes != nullptr) {
        passes = std::make_unique<TilePasses>(round.scene, *round.passes, tile.region(),
                                              sensor.weight());
    }
    return trace_paths(round, sensor, tile.region().pixel_count() * share.count, passes.get());
}

}  // namespace balmer
