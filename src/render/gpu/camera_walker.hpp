#pragma once

#include "sums.hpp"

namespace balmer::gpu {

/// The last of the plans that begins at or before a path.
template <class Plan>
const Plan& plan_of(std::span<const Plan> plans, std::uint64_t path) {
    return std::ranges::upper_bound(plans, path, {}, &Plan::first_path)[-1];
}

/// Takes one camera path through a stage, and is the sink of its `Integrator`.
class CameraWalker {
public:
    using Slot = CameraSlot;
    using Link = LightSample;

    CameraWalker(const Job& job, std::uint32_t slot)
        : job_(job), slot_(slot), path_(path_in<Slot>(job.queues, slot)) {}

    Slot& path() const { return path_; }

    bool start(std::uint64_t number) const {
        path_.patience = job_.patience;
        return has_meters() ? start_at_meter(number) : start_at_pixel(number);
    }

    Outcome arrive(const Hit& hit, float u_flight, const Sample& u, Arrival<Link>& arrival) {
        const Vertex& vertex = arrival.vertex;
        const bool is_at_meter = path_.is_at_meter;
        const Outcome outcome = integrator().arrive(path_, hit, u_flight, u.fourth, arrival.vertex);
        path_.is_at_meter = is_at_meter;
        if (outcome == Outcome::scatters) {
            arrival.link = integrator().sample_light(
                path_, vertex, integrator().choose_light(path_, vertex, u.third), u.pair);
        } else if (job_.pixels.surfaces != nullptr) {
            watch(job_, path_, hit, outcome, vertex, std::nullopt);
        }
        return outcome;
    }

    bool scatter(const Hit& hit, Arrival<Link>& arrival, const Sample& u) {
        // A meter's face lies in the kernel's arguments, and the last kernel's are gone.
        if (path_.is_at_meter) meet_meter(job_.scene, path_, arrival.vertex);
        const auto& [vertex, light] = arrival;
        const Scattering scattering = integrator().consult_material(path_, vertex, light, u);
        if (job_.pixels.layout.has_lobes() && path_.bounces == 0)
            note_shares(job_, slot_, arrival, scattering);
        if (job_.pixels.surfaces != nullptr)
            watch(job_, path_, hit, Outcome::scatters, vertex, scattering.sample);
        integrator().gather_light(path_, vertex, light, scattering.towards_light);
        return integrator().scatter(path_, vertex, scattering.sample, u.fourth);
    }

    /// Most bounces cast a shadow ray too, which is near enough for sharing out the effort.
    void end() const {
        if (!has_meters()) add_to(job_.pixels.rays[path_.target], 1 + path_.steps + path_.bounces);
    }

    void add(const CameraPath& path, Contribution light, bool is_by_shadow_ray = false) const {
        light.value = path.on_film(light.value);
        if (has_meters()) return add_to_meter(job_, light);
        if (add_to_pixel(job_, job_.pixels.of_camera, light, path_.weight) &&
            job_.pixels.layout.is_wanted()) {
            add_to_passes(job_, light,
                          job_.queues.diffuse_shares[slot_].of(light, is_by_shadow_ray),
                          path_.weight);
        }
    }

    void add_unblocked(const Contribution& light) const { add(path_, light, true); }

    void add_if_unblocked(const CameraPath& /*path*/, const ShadowRay& shadow) const {
        queue_shadow(job_.queues, slot_, shadow);
    }

    void see_through(const CameraPath& path) const {
        if (job_.pixels.surfaces == nullptr) return;
        add_to(job_.pixels.surfaces[path.target].hole,
               path_.weight * path.film_weight * mean(path.throughput));
    }

private:
    bool has_meters() const { return !job_.meters.plans.empty(); }
    Integrator<CameraWalker> integrator() { return {job_.scene, job_.light_paths, *this}; }

    /// A pixel's samples start side by side, so that a warp's rays are alike.
    bool start_at_pixel(std::uint64_t number) const {
        const TilePlan& tile = plan_of(job_.pixels.tiles, number);
        const auto own = static_cast<std::uint32_t>(number - tile.first_path);
        const Vec2i pixel = tile.region.pixel_at(own / tile.sample_count);
        path_.key = SampleKey::of(
            stream_of_pixel(job_.seed, pixel),
            job_.part.place_of(tile.first_sample + own % tile.sample_count, job_.total_samples));
        path_.target = job_.pixels.region.index_of(pixel);
        path_.weight = tile.weight;
        return start_camera_path(path_, job_.scene, pixel, draw(path_.key, 0),
                                 needs_lens(job_.scene) ? draw(path_.key, 1) : Sample{});
    }

    bool start_at_meter(std::uint64_t number) const {
        const MeterSensor& meters = job_.meters;
        const std::uint32_t replicate =
            meters.first_replicate + number / meters.paths_per_replicate;
        const std::uint64_t own = number % meters.paths_per_replicate;
        const MeterPlan& plan = plan_of(meters.plans, own);
        path_.key = key_of_meter_path(meters.seeds[replicate], plan.number,
                                      plan.first_sample + (own - plan.first_path));
        path_.target = (&plan - meters.plans.data()) * replicate_count + replicate;
        start_reading(path_, job_.scene, plan.meter, draw(path_.key, 0),
                      job_.scene.moves ? draw(path_.key, 1).third : 0);
        return true;
    }

    // These take copies, so that the originals can stay in registers when there are no passes.

    [[gnu::noinline]] static void watch(const Job& job, Slot& path, const Hit& hit, Outcome outcome,
                                        const Vertex& vertex, Maybe<BsdfSample> sample) {
        const SurfaceAdder sums{job.pixels, job.pixels.surfaces[path.target],
                                path.weight * path.film_weight};
        watch_surfaces(job.scene, {path, hit, outcome, vertex, sample}, path.awaits_albedo, sums);
    }

    [[gnu::noinline]] static void note_shares(const Job& job, std::uint32_t slot,
                                              const Arrival<Link>& arrival, Scattering scattering) {
        job.queues.diffuse_shares[slot].note(job.scene, path_in<Slot>(job.queues, slot),
                                             arrival.vertex, arrival.link, scattering);
    }

    const Job& job_;
    std::uint32_t slot_;
    Slot& path_;
};

}  // namespace balmer::gpu
