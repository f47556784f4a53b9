#pragma once

#include "head_tracer.hpp"
#include "tally.hpp"

namespace balmer {

/// Sends light paths through the meters' heads. Scouts first learn which paths lead near one.
class HeadPass {
public:
    HeadPass(const MeterScene& stage, std::span<const PlacedMeter> meters, std::uint32_t seed);

    /// Aims again, at the meters with samples pending, if runs of `count` paths can afford that.
    void prepare_for(double count, std::span<const Tally> tallies);

    /// Adds about `count` paths' light to the tallies as if it came with their pending samples, and
    /// tells the round how to weigh the meters' own paths. It must have its photon maps already.
    RenderCounts run(Round& round, std::uint32_t round_number, std::uint32_t replicate,
                     double count, std::span<Tally> tallies) const;

    void transfer(Archive& archive);

private:
    struct Party {
        AimMap map;
        double count = 0;

        void transfer(Archive& archive) { archive(map, count); }
    };

    Party follow_up(double count) const;
    void scout(Party newest, std::span<const std::uint32_t> wanted);

    const MeterScene& stage_;
    Heads heads_;
    std::uint32_t seed_;
    AimMap map_;
    /// How many even paths one from the map is worth, for the light that has a rival.
    double gain_ = 1;
    /// Each party of scouts so far. Weighing every clue against them all keeps a lucky one from
    /// swamping the rest (Cornuet et al. 2012, "Adaptive Multiple Importance Sampling").
    std::vector<Party> parties_;
    std::vector<Clue> clues_;
};

}  // namespace balmer
