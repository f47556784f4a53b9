#pragma once

#include "queueing.hpp"

namespace balmer::gpu {

// A step of the wavefront, for one thread. `Walker` is `CameraWalker` or `LightWalker`. The host
// does not know how long the later queues are, so it launches enough threads for any length.

template <class Walker>
void pass_on(const Job& job, std::uint32_t slot, const Walker& walker, bool goes_on) {
    if (goes_on) return queue_ray(job.queues, slot, walker.path());
    walker.end();
    free_slot(job.queues, slot);
}

template <class Walker>
void start_path(const Job& job, std::uint32_t thread) {
    const Queues& queues = job.queues;
    const std::uint32_t slot = job.started == 0 ? thread : queues.free[thread];
    const Walker walker(job, slot);
    if (!walker.start(job.started + thread)) return free_slot(queues, slot);
    const std::uint32_t place = take_number(queues.lengths->live.value);
    queues.live[place] = slot;
    queues.segments[place] = walker.path().segment();
}

inline void find_hit(const Job& job, std::uint32_t place) {
    const Queues& queues = job.queues;
    if (place < queues.lengths->live.value)
        queues.hits[place] = nearest_hit(job.scene, job.bvh, queues.segments[place]);
}

template <class Walker>
void arrive(const Job& job, std::uint32_t place) {
    using Arrived = Arrival<typename Walker::Link>;
    const Queues& queues = job.queues;
    if (place >= queues.lengths->live.value) return;
    const std::uint32_t slot = queues.live[place];
    Walker walker(job, slot);
    const float u_flight =
        job.scene.media.empty() ? 0 : draw_for_step(walker.path(), blocks::flight).pair.x;
    Arrived arrival;
    const Outcome outcome = walker.arrive(queues.hits[place], u_flight,
                                          draw_for_step(walker.path(), blocks::connect), arrival);
    if (outcome != Outcome::scatters) return pass_on(job, slot, walker, outcome == Outcome::passes);
    static_cast<Arrived*>(queues.arrivals)[place] = arrival;
    queue_vertex(queues, place, arrival.vertex);
}

template <class Walker>
void scatter(const Job& job, std::uint32_t thread) {
    using Arrived = Arrival<typename Walker::Link>;
    const Queues& queues = job.queues;
    const Maybe<std::uint32_t> place = queued_vertex(queues, thread);
    if (!place) return;
    const std::uint32_t slot = queues.live[*place];
    Walker walker(job, slot);
    pass_on(job, slot, walker,
            walker.scatter(queues.hits[*place], static_cast<Arrived*>(queues.arrivals)[*place],
                           draw_for_step(walker.path(), blocks::scatter)));
}

/// Settles the shadow rays that are blocked or clear, and queues the rest for `dim_shadow`.
template <class Walker>
void test_shadow(const Job& job, std::uint32_t index) {
    const Queues& queues = job.queues;
    if (index >= queues.lengths->shadows.value) return;
    const Scene& scene = job.scene;
    const ShadowRay& shadow = queues.shadows[index];
    bool is_blocked = false;
    bool is_dimmed = false;
    BvhWalk::Stack stack;
    BvhWalk(scene, job.bvh, shadow.segment, stack).run([&](const Hit& hit, float /*reach*/) {
        is_dimmed = true;
        is_blocked = !scene.has_see_through ||
                     blocks_outright(scene.objects[hit.object], Walker::Slot::connecting_kind);
        return is_blocked;
    });
    if (is_blocked) return;
    if (is_dimmed || (!scene.media.empty() && shadow.enclosure.medium(scene.solids))) {
        queues.dimmed[take_number(queues.lengths->dimmed.value)] = index;
    } else {
        Walker(job, queues.shadow_slots[index]).add_unblocked(shadow.light);
    }
}

template <class Walker>
void dim_shadow(const Job& job, std::uint32_t thread) {
    const Queues& queues = job.queues;
    if (thread >= queues.lengths->dimmed.value) return;
    const std::uint32_t index = queues.dimmed[thread];
    const Walker walker(job, queues.shadow_slots[index]);
    ShadowRay& shadow = queues.shadows[index];
    for (std::uint32_t layer = 0;; ++layer) {
        const Hit hit =
            job.scene.has_see_through ? nearest_hit(job.scene, job.bvh, shadow.segment) : Hit{};
        const ShadowState state = cross_layer(job.scene, walker.path(), shadow, hit, layer);
        if (state == ShadowState::arrived) walker.add_unblocked(shadow.light);
        if (state != ShadowState::travelling) return;
        take_number(queues.lengths->further_rays.value);
    }
}

}  // namespace balmer::gpu
