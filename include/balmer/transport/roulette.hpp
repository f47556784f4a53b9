#pragma once

#include "balmer/transport/path.hpp"

namespace balmer {

/// Ends dim paths at random, and brightens the survivors so that no light is lost on average.
inline bool survives_roulette(Path& path, float u) {
    // Early bounces carry most of the light, so they are let through at a lower throughput.
    const float allowance = path.bounces <= 2 ? 4 : 1;
    // Without this a path could bounce for ever in a lossless trap.
    const float ceiling = path.steps < 512 ? 1 : 1 - 1 / 128.0F;
    const float survival = std::min(mean(path.throughput) * path.compression * allowance, ceiling);
    if (!(u < survival)) return false;
    path.throughput *= 1 / survival;
    return true;
}

}  // namespace balmer
