#pragma once

#include "head_tracer.hpp"
#include "tally.hpp"

namespace balmer {

/// Sends light paths through the meters' heads, most of them from the cells that have been seen to
/// lead near one.
class HeadPass {
public:
    /// Looks for such cells with one path from each.
    HeadPass(const MeterScene& stage, std::span<const PlacedMeter> meters, std::uint32_t seed);

    /// Adds about `count` paths' light to the tallies as if it came with their pending samples, and
    /// tells the round how to weigh the meters' own paths. It must have its photon maps already.
    RenderCounts run(Round& round, std::uint32_t round_number, std::uint32_t replicate,
                     double count, std::span<Tally> tallies);

private:
    /// What paths from a cell, or from those beside it, have done.
    enum class Promise : std::uint8_t { none, beside_near, near, hit };

    /// Calls `add(contribution)` in an order that depends only on the arguments.
    template <class Add>
    std::uint64_t trace(const Round& round, float rivalry, HeadRun whole, Add add);
    void note_near(std::uint32_t cell);
    void raise(std::uint32_t cell, Promise promise);
    void sort_cells();

    const MeterScene& stage_;
    Heads heads_;
    std::vector<Promise> promises_;
    bool has_changed_ = true;
    /// The cells of no promise, of some, and that have hit.
    std::array<std::vector<std::uint32_t>, 3> tiers_;
};

}  // namespace balmer
