#pragma once

#include "job.hpp"

namespace balmer::gpu {

// Tests run the kernels on a CPU, one thread after another.

template <class Number>
void add_to(Number& sum, std::type_identity_t<Number> amount) {
#ifdef __CUDA__
    atomicAdd(&sum, amount);
#else
    sum += amount;
#endif
}

inline void add_to(Vec3d& sum, Vec3f amount) {
    add_to(sum.x, amount.x);
    add_to(sum.y, amount.y);
    add_to(sum.z, amount.z);
}

/// Adds one, and gives what was there. The threads of a warp that share a counter add together.
inline std::uint32_t take_number(std::uint32_t& counter) {
#ifdef __CUDA__
    const unsigned peers =
        __match_any_sync(__activemask(), reinterpret_cast<std::uintptr_t>(&counter));
    const unsigned before = __popc(peers & __nvvm_read_ptx_sreg_lanemask_lt());
    const unsigned first = before == 0 ? atomicAdd(&counter, __popc(peers)) : 0;
    return __shfl_sync(peers, first, __ffs(peers) - 1) + before;
#else
    return counter++;
#endif
}

template <class Slot>
Slot& path_in(const Queues& queues, std::uint32_t slot) {
    return static_cast<Slot*>(queues.paths)[slot];
}

inline void free_slot(const Queues& queues, std::uint32_t slot) {
    queues.next_free[take_number(queues.lengths->next_free.value)] = slot;
}

/// For the next step.
inline void queue_ray(const Queues& queues, std::uint32_t slot, const Path& path) {
    const std::uint32_t place = take_number(queues.lengths->next_live.value);
    queues.next_live[place] = slot;
    queues.segments[place] = path.segment();
}

inline void queue_vertex(const Queues& queues, std::uint32_t place, const Vertex& vertex) {
    const std::size_t kind =
        vertex.is_in_medium() ? scattering_kinds - 1 : vertex.material->index();
    queues
        .scattering[kind * queues.capacity + take_number(queues.lengths->scattering[kind].value)] =
        place;
}

/// The place of a vertex, counting through each kind's queue in turn.
inline Maybe<std::uint32_t> queued_vertex(const Queues& queues, std::uint32_t index) {
    for (std::size_t kind = 0; kind < scattering_kinds; ++kind) {
        const std::uint32_t length = queues.lengths->scattering[kind].value;
        if (index < length) return queues.scattering[kind * queues.capacity + index];
        index -= length;
    }
    return std::nullopt;
}

inline void queue_shadow(const Queues& queues, std::uint32_t slot, const ShadowRay& shadow) {
    const std::uint32_t index = take_number(queues.lengths->shadows.value);
    queues.shadows[index] = shadow;
    queues.shadow_slots[index] = slot;
}

}  // namespace balmer::gpu
