#pragma once

#include <array>
#include <cstddef>

#include "balmer/sampling/sobol.hpp"

namespace balmer {

/// Enough paths to keep ray packets full, and few enough to stay in a core's own cache.
inline constexpr std::size_t batch_size = 256;

template <class T>
using PerPath = std::array<T, batch_size>;

/// What to draw for each path of a batch.
struct SampleRequests {
    PerPath<std::uint32_t> seeds, reversed_indices, blocks;

    void set(std::size_t i, SampleKey key, std::uint32_t block) {
        seeds[i] = key.seed;
        reversed_indices[i] = key.reversed_index;
        blocks[i] = block;
    }
};

/// A sample for each path of a batch, stored by dimension so that they are drawn with SIMD.
class SampleBatch {
public:
    /// Draws the block `offset` past each requested one.
    [[gnu::noinline]] void draw(const SampleRequests& __restrict requests, std::size_t count,
                                std::uint32_t offset) {
        // Whole registers spare the loop a scalar tail.
        const std::size_t padded = (count + 15) / 16 * 16;
        for (std::size_t i = 0; i < padded; ++i) {
            const Sample sample = balmer::draw({requests.seeds[i], requests.reversed_indices[i]},
                                               requests.blocks[i] + offset);
            x_[i] = sample.pair.x;
            y_[i] = sample.pair.y;
            third_[i] = sample.third;
            fourth_[i] = sample.fourth;
        }
    }

    Sample operator[](std::size_t i) const { return {{x_[i], y_[i]}, third_[i], fourth_[i]}; }

private:
    PerPath<float> x_, y_, third_, fourth_;
};

}  // namespace balmer
