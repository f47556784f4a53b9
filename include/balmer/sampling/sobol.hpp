#pragma once

#include <array>
#include <cstdint>

#include "balmer/math/vector.hpp"

namespace balmer {

// Shuffled, Owen-scrambled Sobol points in four dimensions, padded to any number with independent
// seeds (Burley 2020, "Practical Hash-based Owen Scrambling"). Nothing here branches or reads a
// table by index, so a loop over paths compiles to SIMD.

/// Four numbers in [0, 1). The pair is the best stratified, and is meant for a point or direction.
struct Sample {
    Vec2f pair;
    float third = 0, fourth = 0;
};

/// A bijection with good avalanche (Wellons's "lowbias32" constants).
constexpr std::uint32_t hash(std::uint32_t x) {
    x = (x ^ (x >> 16)) * 0x7feb352dU;
    x = (x ^ (x >> 15)) * 0x846ca68bU;
    return x ^ (x >> 16);
}

constexpr std::uint32_t hash(std::uint32_t seed, std::uint32_t x) {
    return hash(seed ^ hash(x + 0x9e3779b9U));
}

constexpr float unit_float(std::uint32_t bits) {
    return static_cast<float>(static_cast<std::int32_t>(bits >> 8)) * 0x1p-24F;
}

namespace sobol {

/// After 2^16 points a stream goes on with a new scramble.
inline constexpr int index_bits = 16;

constexpr std::uint32_t reverse_bits(std::uint32_t x) {
    x = (x << 16) | (x >> 16);
    x = ((x & 0x00ff00ffU) << 8) | ((x >> 8) & 0x00ff00ffU);
    x = ((x & 0x0f0f0f0fU) << 4) | ((x >> 4) & 0x0f0f0f0fU);
    x = ((x & 0x33333333U) << 2) | ((x >> 2) & 0x33333333U);
    return ((x & 0x55555555U) << 1) | ((x >> 1) & 0x55555555U);
}

/// Flips each bit by a hash of those below it: Owen's scramble of a bit-reversed number. The
/// constants are from Vegdahl 2021, "Building a Better LK Hash".
constexpr std::uint32_t scramble_reversed(std::uint32_t x, std::uint32_t seed) {
    x ^= x * 0x3d20adeaU;
    x += seed;
    x *= (seed >> 16) | 1U;
    x ^= x * 0x05526c56U;
    return x ^ (x * 0x53a22864U);
}

/// Each index bit's direction numbers, bit-reversed, two dimensions to a word. The recurrences are
/// those of x + 1, x² + x + 1 and x³ + x + 1, with Joe and Kuo's starting values.
inline constexpr auto directions = [] {
    std::array<std::uint32_t, index_bits> b{1};
    std::array<std::uint32_t, index_bits> c{1, 3};
    std::array<std::uint32_t, index_bits> d{1, 3, 1};
    std::array<std::array<std::uint32_t, 2>, index_bits> words{};
    for (int i = 0; i < index_bits; ++i) {
        if (i >= 1) b[i] = (b[i - 1] << 1) ^ b[i - 1];
        if (i >= 2) c[i] = (c[i - 1] << 1) ^ (c[i - 2] << 2) ^ c[i - 2];
        if (i >= 3) d[i] = (d[i - 2] << 2) ^ (d[i - 3] << 3) ^ d[i - 3];
        const auto reversed = [i](std::uint32_t m) { return reverse_bits(m << (31 - i)); };
        words[i] = {reversed(1) | reversed(b[i]) << 16, reversed(c[i]) | reversed(d[i]) << 16};
    }
    return words;
}();

}  // namespace sobol

/// One point of one stream, such as a pixel's.
struct SampleKey {
    std::uint32_t seed = 0;
    std::uint32_t reversed_index = 0;

    static constexpr SampleKey of(std::uint32_t stream, std::uint32_t index) {
        return {hash(stream, index >> sobol::index_bits), sobol::reverse_bits(index) & 0xffff0000U};
    }
};

/// The point's `block`th four dimensions.
[[gnu::always_inline]] constexpr Sample draw(SampleKey key, std::uint32_t block) {
    const std::uint32_t seed = hash(key.seed + block * 0x9e3779b9U);
    const std::uint32_t shuffled = sobol::scramble_reversed(key.reversed_index, seed);
    std::uint32_t first = 0;
    std::uint32_t second = 0;
#pragma GCC unroll 16
    for (int bit = 0; bit < sobol::index_bits; ++bit) {
        const auto mask =
            static_cast<std::uint32_t>(static_cast<std::int32_t>(shuffled << bit) >> 31);
        first ^= sobol::directions[bit][0] & mask;
        second ^= sobol::directions[bit][1] & mask;
    }
    const auto finish = [seed](std::uint32_t reversed, std::uint32_t dimension) {
        return unit_float(
            sobol::reverse_bits(sobol::scramble_reversed(reversed, hash(seed + dimension))));
    };
    return {{finish(first & 0xffffU, 1), finish(first >> 16, 2)},
            finish(second & 0xffffU, 3),
            finish(second >> 16, 4)};
}

}  // namespace balmer
