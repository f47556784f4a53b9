#include "head_pass.hpp"

#include <tbb/parallel_for.h>

namespace balmer {

template <class Add>
std::uint64_t HeadPass::trace(const Round& round, float rivalry, HeadRun whole, Add add) {
    constexpr std::uint64_t per_task = 4096, most_tasks = 256;
    std::uint64_t rays = 0;
    for (std::uint64_t done = 0; done < whole.total && !whole.cells.empty();) {
        std::vector<HeadRun> runs;
        while (done < whole.total && runs.size() < most_tasks) {
            whole.first = done;
            done = whole.end = std::min(done + per_task, whole.total);
            runs.push_back(whole);
        }
        std::vector<HeadYield> yields(runs.size());
        tbb::parallel_for(std::size_t{0}, runs.size(), [&](std::size_t i) {
            yields[i] = trace_to_heads(round, heads_, rivalry, runs[i]);
        });
        for (const HeadYield& yield : yields) {
            rays += yield.rays;
            for (const Contribution& light : yield.light) add(light);
            for (const std::uint32_t cell : yield.near_cells) note_near(cell);
            for (const std::uint32_t cell : yield.hit_cells) raise(cell, Promise::hit);
        }
    }
    return rays;
}

HeadPass::HeadPass(const MeterScene& stage, std::span<const PlacedMeter> meters, std::uint32_t seed)
    : stage_(stage),
      heads_{meters, std::min(0.02F, 0.01F * stage.size())},
      promises_(aim_cell_count) {
    sort_cells();
    trace({stage.scene, stage.accelerator}, 0,
          {.cells = tiers_[0], .seed = seed, .total = aim_cell_count}, [](const Contribution&) {});
}

void HeadPass::raise(std::uint32_t cell, Promise promise) {
    has_changed_ |= promises_[cell] < promise;
    promises_[cell] = std::max(promises_[cell], promise);
}

/// One path says little of a cell, so its neighbours get the benefit of the doubt.
void HeadPass::note_near(std::uint32_t cell) {
    if (promises_[cell] >= Promise::near) return;
    raise(cell, Promise::near);
    std::uint32_t stride = 1;
    for (const std::uint32_t count : aim_cells_along) {
        const std::uint32_t place = cell / stride % count;
        if (place > 0) raise(cell - stride, Promise::beside_near);
        if (place + 1 < count) raise(cell + stride, Promise::beside_near);
        stride *= count;
    }
}

void HeadPass::sort_cells() {
    if (!std::exchange(has_changed_, false)) return;
    for (auto& tier : tiers_) tier.clear();
    for (std::uint32_t cell = 0; cell < aim_cell_count; ++cell) {
        const Promise promise = promises_[cell];
        tiers_[promise == Promise::none ? 0 : promise == Promise::hit ? 2 : 1].push_back(cell);
    }
}

RenderCounts HeadPass::run(Round& round, std::uint32_t round_number, std::uint32_t replicate,
                           double count, std::span<Tally> tallies) {
    sort_cells();
    count = std::clamp(count, 1024.0, 4e9);
    double paths = 0;
    double readers = 0;
    for (const Tally& tally : tallies) {
        paths += tally.pending;
        readers += tally.pending > 0 ? 1 : 0;
    }
    // A few meters have few cells, which so get many more paths than an even spread would give.
    const auto rivalry =
        static_cast<float>(count / paths * std::max(readers, 64.0) * square(pi * heads_.radius));
    // The radius at which `merging_rivalry` is that for a meter's face.
    round.light_paths.at_meters.radius = std::sqrt(rivalry / round.light_paths.aimed_count) / pi;

    RenderCounts counts;
    const auto add = [&](Contribution light) {
        Tally& tally = tallies[light.target];
        light.value *= static_cast<float>(tally.pending);
        const std::optional<Vec3d> added = tally.add(light, stage_.channels, replicate);
        tally.through_head += added ? added->y : 0;
        counts.discarded += added ? 0 : 1;
    };
    constexpr std::array shares{0.15, 0.25, 0.6};
    for (std::uint32_t tier = 0; tier < tiers_.size(); ++tier) {
        const HeadRun paths_of_tier{.cells = tiers_[tier],
                                    .seed = hash(hash(round.seed, ~round_number), tier),
                                    .total = static_cast<std::uint64_t>(count * shares[tier])};
        counts.rays += trace(round, rivalry, paths_of_tier, add);
    }
    return counts;
}

}  // namespace balmer
