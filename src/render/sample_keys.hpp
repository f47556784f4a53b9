#pragma once

#include "balmer/render/part.hpp"
#include "balmer/sampling/sobol.hpp"

namespace balmer {

// Which random numbers each path gets.

/// How many light paths one task traces.
inline constexpr std::uint64_t light_run_length = 2048;

/// Light paths of each kind are numbered on from round to round.
struct LightRun {
    bool is_aimed = false;
    std::uint64_t first = 0, end = 0;
};

inline SampleKey key_of_light_path(std::uint32_t seed, const Part& part, const LightRun& run,
                                   std::uint64_t offset) {
    const std::uint64_t index = part.place_of(run.first + offset, light_run_length * part.count);
    return SampleKey::of(hash(hash(seed, run.is_aimed ? 2 : 3), index >> 32),
                         static_cast<std::uint32_t>(index));
}

inline std::uint32_t stream_of_pixel(std::uint32_t seed, Vec2i pixel) {
    return hash(seed, static_cast<std::uint32_t>(pixel.y) << 16 | (pixel.x & 0xFFFF));
}

inline SampleKey key_of_meter_path(std::uint32_t seed, std::uint32_t meter, std::uint32_t sample) {
    return SampleKey::of(hash(seed, meter), sample);
}

}  // namespace balmer
