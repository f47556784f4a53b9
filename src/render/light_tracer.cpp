#include "light_tracer.hpp"

#include "balmer/transport/light_integrator.hpp"
#include "balmer/transport/watching.hpp"

#include "path_batch.hpp"

namespace balmer {
namespace {

/// Takes a batch of light paths through one stage at a time, and replaces those that end.
class LightTracer {
public:
    LightTracer(const Round& round, const PixelRegion& region)
        : round_(round), scene_(round.scene), region_(region), batch_(scene_, round.accelerator) {
        if (round.passes != nullptr && round.passes->light.is_wanted())
            diffuse_shares_.resize(batch_size, 0.0F);
    }

    [[gnu::flatten]] LightYield trace(LightRun run) && {
        while (run.first < run.end || batch_.size() > 0) {
            const std::size_t count = std::min(batch_.room(), run.end - run.first);
            start_paths(run, count);
            run.first += count;
            batch_.intersect();
            arrive();
            connect();
            scatter();
            batch_.test_shadows(
                [&](const LightPath& path, const Contribution& light) { add(path, light); });
        }
        yield_.counts.rays = batch_.ray_count();
        yield_.splats = Banded<Splat>(splats_);
        yield_.sorted_splats = Banded<SortedSplat>(sorted_splats_);
        return std::move(yield_);
    }

    void store(const Vertex& vertex, const Photon& photon) {
        (vertex.is_in_medium() ? yield_.in_media : yield_.on_surfaces)
            .push_back({photon, vertex.point.position});
    }

    void add_if_unblocked(const LightPath& path, const ShadowRay& shadow) {
        batch_.queue_shadow(path, shadow);
    }

    /// Notes how much of the light that is on its way to the camera is scattered diffusely.
    void split(const LightPath& path, const Vertex& seen, Vec3f wi, const BsdfValue& scattered) {
        if (diffuse_shares_.empty()) return;
        diffuse_shares_[batch_.slot_of(path)] =
            diffuse_share_seen(scene_, path, seen, wi, scattered.value, scattered.lobe);
    }

private:
    [[gnu::flatten, gnu::noinline]] void start_paths(const LightRun& run, std::size_t count) {
        const auto key_of = [&](std::size_t i) {
            return key_of_light_path(round_.seed, round_.part, run, i);
        };
        batch_.start(count, blocks::start_count, key_of, [&](std::size_t i, LightPath& path) {
            path.is_aimed = run.is_aimed;
            path.patience = light_path_patience;
            return start_light_path(path, scene_, round_.light_paths.guide, batch_.sample(i, 0),
                                    batch_.sample(i, 1), batch_.sample(i, 2));
        });
    }

    LightIntegrator<LightTracer> integrator() {
        return {scene_, round_.light_paths, region_, *this};
    }

    [[gnu::flatten, gnu::noinline]] void arrive() { batch_.arrive(integrator()); }

    [[gnu::flatten, gnu::noinline]] void connect() {
        batch_.at_vertices([&](std::size_t i, const LightPath& path, const Vertex& vertex) {
            new (&sightings_[i]) auto(integrator().sight(path, vertex));
        });
        batch_.at_vertices([&](std::size_t i, const LightPath& path, const Vertex& vertex) {
            integrator().connect(path, vertex, sightings_[i],
                                 batch_.sample(i, blocks::connect).pair);
        });
    }

    [[gnu::flatten, gnu::noinline]] void scatter() {
        batch_.at_vertices([&](std::size_t i, const LightPath& path, const Vertex& vertex) {
            new (&samples_[i]) auto(
                integrator().consult_material(path, vertex, batch_.sample(i, blocks::scatter)));
        });
        batch_.move_on([&](std::size_t i, LightPath& path, const Vertex& vertex) {
            return integrator().scatter(path, vertex, samples_[i],
                                        batch_.sample(i, blocks::scatter).fourth);
        });
    }

    void add(const LightPath& path, Contribution light) {
        light.value = path.on_film(light.value);
        const Maybe<Splat> splat = splat_of(light, scene_.wavelength_sets);
        if (splat) splats_.push_back(*splat);
        if (splat && !diffuse_shares_.empty()) add_sorted(path, light);
        if (splat && round_.light_paths.wants_leads && light.lead.gain > 0)
            yield_.leads.push_back({light.lead, *splat, true});
        yield_.counts.discarded += splat ? 0 : 1;
    }

    [[gnu::noinline]] void add_sorted(const LightPath& path, const Contribution& light) {
        sorted_splats_.emplace_back(light, diffuse_shares_[batch_.slot_of(path)], 1,
                                    scene_.wavelength_sets[light.wavelength_set]);
    }

    const Round& round_;
    const Scene& scene_;
    PixelRegion region_;
    PathBatch<LightPath> batch_;
    PerPath<Maybe<Sighting>> sightings_;
    PerPath<Maybe<BsdfSample>> samples_;
    std::vector<Splat> splats_;
    /// Both are empty unless passes want the light.
    std::vector<Spectrum> diffuse_shares_;
    std::vector<SortedSplat> sorted_splats_;
    LightYield yield_;
};

}  // namespace

LightYield trace_light_paths(const Round& round, const PixelRegion& region, const LightRun& run) {
    round.alarm.check();
    return LightTracer(round, region).trace(run);
}

}  // namespace balmer
