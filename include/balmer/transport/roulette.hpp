#pragma once

#include "balmer/transport/path.hpp"

namespace balmer {

/// How far a path's throughput may fall before roulette begins. What roulette adds to the noise
/// matters less the noisier samples are anyway, so `deviation`, that of one sample relative to its
/// pixel, brings it forward.
inline float roulette_patience(float deviation) { return 1 + 3 / std::max(deviation, 0.25F); }

inline constexpr float light_path_patience = 2;

/// Ends dim paths at random, and brightens the survivors so that no light is lost on average.
inline bool survives_roulette(Path& path, float u) {
    // Without this a path could bounce for ever in a lossless trap.
    const float ceiling = path.steps < 512 ? 1 : 1 - 1 / 128.0F;
    const float strength = mean(path.throughput) * path.patience;
    if (strength >= 1 && ceiling == 1) return true;
    // The root bites gently, since a dim path may still matter to a dim pixel.
    const float survival = std::min(std::sqrt(strength), ceiling);
    if (!(u < survival)) return false;
    path.throughput *= 1 / survival;
    return true;
}

}  // namespace balmer
