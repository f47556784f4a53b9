#include "path_tracer.hpp"

#include "balmer/transport/integrator.hpp"

#include "tile_passes.hpp"

namespace balmer {
namespace {

/// Takes a batch of camera paths through one stage at a time, and replaces those that end.
class PathTracer {
public:
    PathTracer(const Round& round, PathSensor& sensor, TilePasses* passes)
        : round_(round),
          scene_(round.scene),
          sensor_(sensor),
          passes_(passes),
          batch_(scene_, round.accelerator) {}

    RenderCounts run(std::uint64_t path_count) {
        while (counts_.paths < path_count || batch_.size() > 0) {
            round_.alarm.check();
            const std::size_t count = std::min(batch_.room(), path_count - counts_.paths);
            sensor_.start(batch_, count);
            counts_.paths += count;
            batch_.intersect();
            arrive();
            sample_lights();
            consult_materials();
            if (passes_ != nullptr) passes_->observe(batch_, lights_, scatterings_);
            scatter();
            batch_.test_shadows(
                [&](const CameraPath& path, const Contribution& light) { add(path, light, true); });
        }
        counts_.rays = batch_.ray_count();
        return counts_;
    }

    void add(const CameraPath& path, Contribution light, bool is_by_shadow_ray = false) {
        light.value = path.on_film(light.value);
        if (!sensor_.add(light)) {
            ++counts_.discarded;
        } else if (passes_ != nullptr) {
            passes_->add(batch_.slot_of(path), light, is_by_shadow_ray);
        }
    }

    void see_through(const CameraPath& path) {
        if (passes_ != nullptr) passes_->see_through(path);
    }

    void add_if_unblocked(const CameraPath& path, const ShadowRay& shadow) {
        batch_.queue_shadow(path, shadow);
    }

private:
    Integrator<PathTracer> integrator() { return {scene_, round_.light_paths, *this}; }

    [[gnu::flatten, gnu::noinline]] void arrive() { batch_.arrive(integrator()); }

    [[gnu::flatten, gnu::noinline]] void sample_lights() {
        batch_.at_vertices([&](std::size_t i, const CameraPath& path, const Vertex& vertex) {
            choices_[i] =
                integrator().choose_light(path, vertex, batch_.sample(i, blocks::connect).third);
        });
        batch_.at_vertices([&](std::size_t i, const CameraPath& path, const Vertex& vertex) {
            new (&lights_[i]) auto(integrator().sample_light(
                path, vertex, choices_[i], batch_.sample(i, blocks::connect).pair));
        });
    }

    [[gnu::flatten, gnu::noinline]] void consult_materials() {
        batch_.at_vertices([&](std::size_t i, const CameraPath& path, const Vertex& vertex) {
            new (&scatterings_[i]) auto(integrator().consult_material(
                path, vertex, lights_[i], batch_.sample(i, blocks::scatter)));
        });
    }

    [[gnu::flatten, gnu::noinline]] void scatter() {
        batch_.at_vertices([&](std::size_t i, const CameraPath& path, const Vertex& vertex) {
            integrator().gather_light(path, vertex, lights_[i], scatterings_[i].towards_light);
        });
        batch_.move_on([&](std::size_t i, CameraPath& path, const Vertex& vertex) {
            return integrator().scatter(path, vertex, scatterings_[i].sample,
                                        batch_.sample(i, blocks::scatter).fourth);
        });
    }

    const Round& round_;
    const Scene& scene_;
    PathSensor& sensor_;
    TilePasses* passes_;
    RenderCounts counts_;

    PathBatch<CameraPath> batch_;
    PerPath<LightChoice> choices_;
    PerPath<Maybe<LightSample>> lights_;
    PerPath<Scattering> scatterings_;
};

}  // namespace

RenderCounts trace_paths(const Round& round, PathSensor& sensor, std::uint64_t path_count,
                         TilePasses* passes) {
    return PathTracer(round, sensor, passes).run(path_count);
}

}  // namespace balmer
