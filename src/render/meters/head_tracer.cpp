#include "head_tracer.hpp"

#include "balmer/transport/light_integrator.hpp"

#include "../path_batch.hpp"

namespace balmer {
namespace {

struct HeadPath : LightPath {
    std::uint32_t cell = 0;
    float travelled = 0;
};

Sample within_cell(std::uint32_t cell, const Sample& u) {
    std::array numbers{u.pair.x, u.pair.y, u.fourth, u.third};
    for (std::size_t axis = 0; axis < numbers.size(); ++axis) {
        const std::uint32_t count = aim_cells_along[axis];
        numbers[axis] = std::min((cell % count + numbers[axis]) / count, just_below_one);
        cell /= count;
    }
    return {{numbers[0], numbers[1]}, numbers[3], numbers[2]};
}

class HeadTracer {
public:
    HeadTracer(const Round& round, const Heads& heads, float rivalry, const HeadRun& run)
        : round_(round),
          scene_(round.scene),
          heads_(heads),
          rivalry_(rivalry),
          run_(run),
          cells_per_path_(static_cast<double>(run.cells.size()) / static_cast<double>(run.total)),
          batch_(scene_, round.accelerator) {}

    HeadYield trace() && {
        const LightIntegrator integrator(scene_, round_.light_paths, {}, *this);
        while (run_.first < run_.end || batch_.size() > 0) {
            start_paths(std::min(batch_.room(), run_.end - run_.first));
            batch_.intersect();
            batch_.compact([&](std::size_t i) {
                cross_heads(batch_[i], batch_.hit(i));
                return integrator.advance(
                    batch_[i], batch_.hit(i), batch_.sample(i, blocks::flight).pair.x,
                    batch_.sample(i, blocks::connect), batch_.sample(i, blocks::scatter));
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
            const double place = (static_cast<double>(run_.first + i) + shift) * cells_per_path_;
            path.cell =
                run_.cells[std::min(static_cast<std::size_t>(place), run_.cells.size() - 1)];
            path.travelled = 0;
            path.is_aimed = true;
            return start_light_path(path, scene_, within_cell(path.cell, batch_.sample(i, 0)),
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
        if (path.bounces > 0 && path.bounces < scene_.max_bounces)
            heads_.tree.for_each_near(ray,
                                      [&](std::uint32_t meter) { cross_head(path, ray, meter); });
        path.travelled += hit.distance;
    }

    /// A flat meter's head lies in its plane, and a round one's is square to the ray.
    void cross_head(const HeadPath& path, Segment ray, std::uint32_t index) {
        const PlacedMeter& meter = heads_.meters[index];
        const Vec3f normal = meter.kind == MeterKind::planar ? meter.frame.z : -ray.direction;
        const float cosine = -dot(normal, ray.direction);
        const float distance = dot(ray.origin - meter.position, normal) / cosine;
        // Close to a lamp the light changes quickly, so the head is smaller there.
        const float radius = std::min(heads_.radius, 0.01F * (path.travelled + distance));
        if (!(cosine > 0 && distance >= 0 && distance <= ray.length)) return;
        const float miss = length(ray.origin + ray.direction * distance - meter.position);
        if (miss <= near_head * radius) yield_.near_cells.push_back(path.cell);
        if (miss > radius) return;
        yield_.hit_cells.push_back(path.cell);

        const float weight = static_cast<float>(cells_per_path_ / aim_cell_count) *
                             (1 - camera_share(path.density, rivalry_)) *
                             meter.response(-ray.direction) / (cosine * pi * square(radius));
        ray.length = distance;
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
    float rivalry_;
    HeadRun run_;
    double cells_per_path_;
    PathBatch<HeadPath> batch_;
    HeadYield yield_;
};

}  // namespace

HeadYield trace_to_heads(const Round& round, const Heads& heads, float rivalry,
                         const HeadRun& run) {
    return HeadTracer(round, heads, rivalry, run).trace();
}

}  // namespace balmer
