#pragma once

#include "balmer/transport/path.hpp"

namespace balmer {

/// Ends dim paths at random, and brightens the survivors so that no light is lost on average.
inline bool survives_roulette(Path& path, float u) {
    // Without this a path could bounce for ever in a lossless trap.
    const float ceiling = path.steps < 512 ? 1 : 1 - 1 / 128.0F;
    // A dim path may still matter to a dim pixel, so roulette starts late and bites gently.
    const float strength = mean(path.throughput) * path.compression * 6 * TA;
    const float survival = std::min(std::sqrt(strength), ceiling);
    if (!(u < survival)) return false;
    path.throughput *= 1 / survival;
    return true;
}

}  // namespace balmer
