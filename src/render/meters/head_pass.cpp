#include "head_pass.hpp"

#include <numeric>

#include <tbb/parallel_for.h>

namespace balmer {
namespace {

/// Calls `take(yield)` in an order that depends only on the arguments.
template <class Take>
void trace_in_parts(const Round& round, const Heads& heads, HeadRun whole, Take take) {
    constexpr std::uint64_t per_task = 4096, most_tasks = 256;
    for (std::uint64_t done = 0; done < whole.total;) {
        std::vector<HeadRun> runs;
        while (done < whole.total && runs.size() < most_tasks) {
            whole.first = done;
            done = whole.end = std::min(done + per_task, whole.total);
            runs.push_back(whole);
        }
        std::vector<HeadYield> yields(runs.size());
        tbb::parallel_for(std::size_t{0}, runs.size(), [&](std::size_t i) {
            round.alarm.check();
            yields[i] = trace_to_heads(round, heads, runs[i]);
        });
        std::ranges::for_each(yields, take);
    }
}

/// The harmonic mean of the density, since the thinnest parts make the noise.
double gain_of(const AimMap& map, std::span<const Clue> clues) {
    double even = 0;
    double mapped = 0;
    for (const Clue& clue : clues) {
        if (!clue.has_rival) continue;
        even += clue.weight();
        mapped += clue.weight() / map.density(clue.numbers);
    }
    return mapped > 0 ? even / mapped : 1;
}

constexpr std::uint64_t fewest_scouts = 1 << 15, most_scouts = 1 << 17;
/// Each makes every clue cost more.
constexpr std::size_t most_parties = 24;

/// The radius of the smallest part of the scene that light paths are aimed at.
float finest_target(const MeterScene& stage) {
    float finest = stage.scene.aiming.finite_bounds.empty() ? 0 : stage.size();
    for (const Target& target : stage.scene.aiming.targets)
        finest = std::min(finest, target.radius);
    return finest;
}

}  // namespace

HeadPass::HeadPass(const MeterScene& stage, std::span<const PlacedMeter> meters, std::uint32_t seed)
    : stage_(stage), heads_{meters}, seed_(seed) {
    std::vector<std::uint32_t> all(meters.size());
    std::iota(all.begin(), all.end(), 0);
    const auto search_with = [&](float radius) {
        heads_.radius = radius;
        AimMap start(std::exchange(clues_, {}));
        parties_.clear();
        scout({std::move(start), 2 * fewest_scouts}, all);
        // With no clue, there is nothing to refine.
        for (int i = 0; i < 6 && !clues_.empty(); ++i) scout(follow_up(fewest_scouts / 2.0), all);
    };
    // That of a real meter, unless it would blur a small scene or be lost in a huge one.
    const float finest = finest_target(stage);
    const float radius = std::min(0.01F * stage.size(), std::max(0.02F, 1e-3F * finest));
    // Scouts would miss a head that is tiny beside its targets, so they find a larger one first.
    if (radius < 4e-3F * finest) search_with(0.016F * finest);
    search_with(radius);
    heads_.tree = MeterTree(meters, all, radius);
}

HeadPass::Party HeadPass::follow_up(double count) const {
    return {AimMap(clues_, AimMap::eager), std::floor(count)};
}

void HeadPass::scout(Party newest, std::span<const std::uint32_t> wanted) {
    const Heads heads{heads_.meters, heads_.radius,
                      MeterTree(heads_.meters, wanted, near_head * heads_.radius)};
    const auto add_party = [](Clue& clue, const Party& party) {
        clue.density += party.count * party.map.density(clue.numbers);
    };
    const auto count = static_cast<std::uint64_t>(newest.count);
    parties_.push_back(std::move(newest));
    for (Clue& clue : clues_) add_party(clue, parties_.back());
    trace_in_parts({stage_.scene, stage_.accelerator}, heads,
                   {.map = &parties_.back().map,
                    .seed = hash(seed_, parties_.size()),
                    .is_scout = true,
                    .total = count},
                   [&](const HeadYield& yield) {
                       for (Clue clue : yield.clues) {
                           for (const auto& party : parties_) add_party(clue, party);
                           clues_.push_back(clue);
                       }
                   });
    map_ = AimMap(clues_);
    gain_ = gain_of(map_, clues_);
}

void HeadPass::prepare_for(double count, std::span<const Tally> tallies) {
    if (2 * count < fewest_scouts || parties_.size() >= most_parties) return;
    std::vector<std::uint32_t> wanted;
    for (std::uint32_t i = 0; i < tallies.size(); ++i) {
        if (tallies[i].pending > 0) wanted.push_back(i);
    }
    std::erase_if(clues_, [&](const Clue& clue) { return tallies[clue.meter].pending == 0; });
    scout(follow_up(std::min<double>(2 * count, most_scouts)), wanted);
}

void HeadPass::transfer(Archive& archive) {
    constexpr std::size_t most_clues = 1 << 27;
    archive(map_, gain_);
    archive.growing(parties_, most_parties);
    archive.growing(clues_, most_clues);
}

RenderCounts HeadPass::run(Round& round, std::uint32_t round_number, std::uint32_t replicate,
                           double count, std::span<Tally> tallies) const {
    count = std::clamp(count, 1024.0, 4e9);
    double paths = 0;
    double readers = 0;
    for (const Tally& tally : tallies) {
        paths += tally.pending;
        readers += tally.pending > 0 ? 1 : 0;
    }
    const auto rivalry =
        static_cast<float>(count / paths * readers * gain_ * square(pi * heads_.radius));
    // The radius at which `merging_rivalry` is that for a meter's face.
    round.light_paths.at_meters.radius = std::sqrt(rivalry / round.light_paths.aimed_count) / pi;

    RenderCounts counts;
    const HeadRun whole{.map = &map_,
                        .seed = hash(round.seed, ~round_number),
                        .rivalry = rivalry,
                        .total = static_cast<std::uint64_t>(count)};
    trace_in_parts(round, heads_, whole, [&](const HeadYield& yield) {
        counts.rays += yield.rays;
        for (Contribution light : yield.light) {
            Tally& tally = tallies[light.target];
            light.value *= static_cast<float>(tally.pending);
            const std::optional<Vec3d> added = tally.add(light, stage_.channels, replicate);
            tally.through_head += added ? added->y : 0;
            counts.discarded += added ? 0 : 1;
        }
    });
    return counts;
}

}  // namespace balmer
