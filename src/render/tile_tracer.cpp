#include "tile_tracer.hpp"

#include "balmer/transport/integrator.hpp"

#include "path_batch.hpp"

namespace balmer {
namespace {

/// Takes a batch of camera paths through one stage at a time, and replaces those that end.
class TileTracer {
public:
    TileTracer(const Round& round, Film& tile)
        : round_(round),
          scene_(round.scene),
          tile_(tile),
          path_total_(tile.region().pixel_count() * round.sample_count),
          batch_(scene_, round.accelerator) {}

    RenderCounts run() {
        while (counts_.paths < path_total_ || batch_.size() > 0) {
            start_paths();
            batch_.intersect();
            arrive();
            sample_lights();
            scatter();
            batch_.test_shadows(
                [&](const CameraPath& path, const Contribution& light) { add(path, light); });
        }
        tile_.count_samples(round_.sample_count);
        counts_.rays = batch_.ray_count();
        return counts_;
    }

    void add(const CameraPath& path, Contribution light) {
        light.value = path.on_film(light.value);
        const std::optional<Splat> splat = splat_of(light, scene_.wavelength_sets);
        if (splat) tile_.add(*splat);
        counts_.discarded += splat ? 0 : 1;
    }

    void add_if_unblocked(const CameraPath& path, const ShadowRay& shadow) {
        batch_.queue_shadow(path, shadow);
    }

private:
    Integrator<TileTracer> integrator() { return {scene_, round_.light_paths, *this}; }

    void next_pixel() {
        pixel_ = tile_.region().pixel_at(next_target_++);
        stream_ = hash(round_.seed, static_cast<std::uint32_t>(pixel_.y) << 16 | pixel_.x);
        samples_started_ = 0;
    }

    /// A pixel's samples start side by side, which makes their packets coherent.
    [[gnu::flatten, gnu::noinline]] void start_paths() {
        const std::size_t count = std::min(batch_.room(), path_total_ - counts_.paths);
        PerPath<std::uint32_t> targets;
        PerPath<Vec2i> pixels;
        const auto key_of = [&](std::size_t i) {
            if (next_target_ == 0 || samples_started_ == round_.sample_count) next_pixel();
            targets[i] = next_target_ - 1;
            pixels[i] = pixel_;
            return SampleKey::of(stream_, round_.first_sample + samples_started_++);
        };
        const bool needs_lens = scene_.moves || scene_.camera.lens_radius > 0;
        batch_.start(count, needs_lens ? 2 : 1, key_of, [&](std::size_t i, CameraPath& path) {
            path.patience = round_.patience;
            path.target = targets[i];
            return start_camera_path(path, scene_, pixels[i], batch_.sample(i, 0),
                                     needs_lens ? batch_.sample(i, 1) : Sample{});
        });
        counts_.paths += count;
    }

    // Short loops let the processor overlap one path's square roots and cache misses with the
    // next's.

    [[gnu::flatten, gnu::noinline]] void arrive() {
        for (std::size_t i = 0; i < batch_.size(); ++i) {
            outcomes_[i] = integrator().arrive(
                batch_[i], batch_.hit(i), batch_.sample(i, blocks::flight).pair.x,
                batch_.sample(i, blocks::connect).fourth, vertices_[i]);
        }
    }

    [[gnu::flatten, gnu::noinline]] void sample_lights() {
        for (std::size_t i = 0; i < batch_.size(); ++i) {
            if (outcomes_[i] != Outcome::scatters) continue;
            choices_[i] = integrator().choose_light(batch_[i], vertices_[i],
                                                    batch_.sample(i, blocks::connect).third);
        }
        for (std::size_t i = 0; i < batch_.size(); ++i) {
            if (outcomes_[i] != Outcome::scatters) continue;
            lights_[i] = integrator().sample_light(batch_[i], vertices_[i], choices_[i],
                                                   batch_.sample(i, blocks::connect).pair);
        }
    }

    [[gnu::flatten, gnu::noinline]] void scatter() {
        batch_.compact([&](std::size_t i) {
            if (outcomes_[i] != Outcome::scatters) return outcomes_[i] == Outcome::passes;
            return integrator().scatter(batch_[i], vertices_[i], lights_[i],
                                        batch_.sample(i, blocks::scatter));
        });
    }

    const Round& round_;
    const Scene& scene_;
    Film& tile_;
    std::uint64_t path_total_;
    /// The pixel whose paths are being started.
    Vec2i pixel_;
    std::uint32_t stream_ = 0, next_target_ = 0, samples_started_ = 0;
    RenderCounts counts_;

    PathBatch<CameraPath> batch_;
    PerPath<Outcome> outcomes_;
    PerPath<Vertex> vertices_;
    PerPath<LightChoice> choices_;
    PerPath<std::optional<LightSample>> lights_;
};

}  // namespace

RenderCounts trace_tile(const Round& round, Film& tile) { return TileTracer(round, tile).run(); }

}  // namespace balmer
