#include "head_tracer.hpp"

#include "balmer/transport/light_integrator.hpp"

#include "path_batch.hpp"

namespace balmer {
namespace {

struct HeadPath : LightPath {
    AimMap::Point aim;
    float travelled = 0;
};

/// An even map of the unit square onto itself, from the area within a square ring and the way round
/// it. Directions are drawn ring by ring, so this lets a thin box hold either pole.
Vec2f on_square_ring(float area, float round) {
    const float radius = std::sqrt(area) / 2;
    const int side = static_cast<int>(4 * round);
    const float along = (2 * (4 * round - static_cast<float>(side)) - 1) * radius;
    const float out = side < 2 ? radius : -radius;
    const auto unit = [](float offset) { return std::min(0.5F + offset, just_below_one); };
    return side % 2 == 0 ? Vec2f{unit(out), unit(along)} : Vec2f{unit(along), unit(out)};
}

/// Where a ray meets the plane of a head.
struct Crossing {
    float distance = 0;
    /// From its centre, in radii.
    float miss = 0;
    /// The head's area, as the ray sees it.
    float section = 0;
};

class HeadTracer {
public:
    HeadTracer(const Round& round, const Heads& heads, const HeadRun& run)
        : round_(round),
          scene_(round.scene),
          heads_(heads),
          run_(run),
          batch_(scene_, round.accelerator) {}

    HeadYield trace() && {
        const LightIntegrator integrator(scene_, round_.light_paths, {}, *this);
        while (run_.first < run_.end || batch_.size() > 0) {
            start_paths(std::min(batch_.room(), run_.end - run_.first));
            batch_.intersect();
            for (std::size_t i = 0; i < batch_.size(); ++i) cross_heads(batch_[i], batch_.hit(i));
            batch_.arrive(integrator);
            batch_.move_on([&](std::size_t i, HeadPath& path, const Vertex& vertex) {
                const Sample u = batch_.sample(i, blocks::scatter);
                Maybe<BsdfSample> sample = integrator.consult_material(path, vertex, u);
                return integrator.scatter(path, vertex, sample, u.fourth);
            });
        }
        yield_.rays = batch_.ray_count();
        return std::move(yield_);
    }

    // Photons are another pass's work, and there are no pixels.
    void store(const Vertex& /*vertex*/, const Photon& /*photon*/) {}
    void add_if_unblocked(const LightPath& /*path*/, const ShadowRay& /*shadow*/) {}

private:
    void start_paths(std::size_t count) {
        const auto key_of = [&](std::size_t i) {
            return SampleKey::of(run_.seed, static_cast<std::uint32_t>(run_.first + i));
        };
        const double shift = unit_float(hash(run_.seed));
        batch_.start(count, blocks::start_count, key_of, [&](std::size_t i, HeadPath& path) {
            const Sample u = batch_.sample(i, 0);
            path.aim = run_.map->sample(
                (static_cast<double>(run_.first + i) + shift) / static_cast<double>(run_.total),
                {u.pair.x, u.pair.y, u.third, u.fourth});
            const auto [x, y, third, fourth] = path.aim.numbers;
            path.travelled = 0;
            path.is_aimed = true;
            return start_light_path(path, scene_, {}, {on_square_ring(x, y), third, fourth},
                                    batch_.sample(i, 1), batch_.sample(i, 2));
        });
        run_.first += count;
    }

    void cross_heads(HeadPath& path, const Hit& hit) {
        // The rim of a head that lies on a hollow surface is a little behind it.
        const bool is_stopped = hit.object && !scene_.objects[hit.object].is_see_through &&
                                scene_.objects[hit.object].sharpness == Sharpness::none;
        Segment ray = path.segment();
        ray.length = hit.distance + (is_stopped ? 0.02F * heads_.radius : 0);
        Clue clue{path.aim.numbers};
        if (path.bounces > 0 && path.bounces < scene_.max_bounces) {
            heads_.tree.for_each_near(ray, [&](std::uint32_t meter) {
                const std::optional<Crossing> crossing = crossing_of(path, ray, meter);
                if (!crossing || crossing->miss > near_head) return;
                // Each doubling of the distance from a head gets about as many paths.
                // Those aimed at a small target are many and faint, and must not hide the rest.
                const float worth =
                    max_lane(path.source * path.throughput) / (1 + square(crossing->miss));
                if (worth > clue.worth && std::isfinite(worth))
                    clue = {path.aim.numbers, meter, worth, path.density != infinity};
                if (!run_.is_scout && crossing->miss <= 1) add_light(path, ray, meter, *crossing);
            });
        }
        if (run_.is_scout && clue.worth > 0) yield_.clues.push_back(clue);
        path.travelled += hit.distance;
    }

    /// A flat meter's head lies in its plane, and a round one's is square to the ray.
    std::optional<Crossing> crossing_of(const HeadPath& path, const Segment& ray,
                                        std::uint32_t index) const {
        const PlacedMeter& meter = heads_.meters[index];
        const Vec3f normal = meter.kind == MeterKind::planar ? meter.frame.z : -ray.direction;
        const float cosine = -dot(normal, ray.direction);
        const float distance = dot(ray.origin - meter.position, normal) / cosine;
        // Close to a lamp the light changes quickly, so the head is smaller there.
        const float radius = std::min(heads_.radius, 0.01F * (path.travelled + distance));
        if (!(cosine > 0 && distance >= 0 && distance <= ray.length)) return std::nullopt;
        const float miss = length(ray.origin + ray.direction * distance - meter.position) / radius;
        return Crossing{distance, miss, cosine * pi * square(radius)};
    }

    void add_light(const HeadPath& path, Segment ray, std::uint32_t index,
                   const Crossing& crossing) {
        const float weight = path.aim.weight / static_cast<float>(run_.total) *
                             (1 - camera_share(path.density, run_.rivalry)) *
                             heads_.meters[index].response(-ray.direction) / crossing.section;
        ray.length = crossing.distance;
        ShadowRay last_leg{{path.on_film(path.throughput * path.source * weight), index,
                            path.ray.wavelengths.set, path.emission.light_group},
                           ray,
                           path.enclosure};
        RandomStream random = path.random(2);
        advance_shadow(scene_, path, last_leg, {}, random);
        yield_.light.push_back(last_leg.light);
    }

    const Round& round_;
    const Scene& scene_;
    const Heads& heads_;
    HeadRun run_;
    PathBatch<HeadPath> batch_;
    HeadYield yield_;
};

}  // namespace

HeadYield trace_to_heads(const Round& round, const Heads& heads, const HeadRun& run) {
    return HeadTracer(round, heads, run).trace();
}

}  // namespace balmer
