#include "path_tracer.hpp"

#include "balmer/transport/integrator.hpp"

namespace balmer {
namespace {

/// Takes a batch of camera paths through one stage at a time, and replaces those that end.
class PathTracer {
public:
    PathTracer(const Round& round, PathSensor& sensor)
        : round_(round), scene_(round.scene), sensor_(sensor), batch_(scene_, round.accelerator) {}

    RenderCounts run(std::uint64_t path_count) {
        while (counts_.paths < path_count || batch_.size() > 0) {
            const std::size_t count = std::min(batch_.room(), path_count - counts_.paths);
            sensor_.start(batch_, count);
            counts_.paths += count;
            batch_.intersect();
            arrive();
            sample_lights();
            scatter();
            batch_.test_shadows(
                [&](const CameraPath& path, const Contribution& light) { add(path, light); });
        }
        counts_.rays = batch_.ray_count();
        return counts_;
    }

    void add(const CameraPath& path, Contribution light) {
        light.value = path.on_film(light.value);
        counts_.discarded += sensor_.add(light) ? 0 : 1;
    }

    void add_if_unblocked(const CameraPath& path, const ShadowRay& shadow) {
        batch_.queue_shadow(path, shadow);
    }

private:
    Integrator<PathTracer> integrator() { return {scene_, round_.light_paths, *this}; }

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
    PathSensor& sensor_;
    RenderCounts counts_;

    PathBatch<CameraPath> batch_;
    PerPath<Outcome> outcomes_;
    PerPath<Vertex> vertices_;
    PerPath<LightChoice> choices_;
    PerPath<std::optional<LightSample>> lights_;
};

}  // namespace

RenderCounts trace_paths(const Round& round, PathSensor& sensor, std::uint64_t path_count) {
    return PathTracer(round, sensor).run(path_count);
}

}  // namespace balmer
