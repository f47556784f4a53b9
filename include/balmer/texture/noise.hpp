#pragma once

#include "balmer/sampling/sobol.hpp"
#include "balmer/texture/mapping.hpp"

namespace balmer {

/// Smooth noise about zero, with features one unit wide (Perlin 2002, "Improving Noise").
inline float gradient_noise(Vec3f p, std::uint32_t seed) {
    const Vec3f cell{std::floor(p.x), std::floor(p.y), std::floor(p.z)};
    const Vec3f within = p - cell;
    const auto number = [](float whole) {
        return static_cast<std::uint32_t>(
            static_cast<std::int64_t>(std::clamp(whole, -1e18F, 1e18F)));
    };
    const Vec3<std::uint32_t> first{number(cell.x), number(cell.y), number(cell.z)};
    const auto corner = [&](std::uint32_t x, std::uint32_t y, std::uint32_t z) {
        const std::uint32_t bits = hash(seed + (first.x + x) * 0x8da6b343U +
                                        (first.y + y) * 0xd8163841U + (first.z + z) * 0xcb1ab31fU);
        const auto slope = [&](int shift) {
            return static_cast<float>(bits >> shift & 1023) / 511.5F - 1;
        };
        return dot(Vec3f{slope(0), slope(10), slope(20)},
                   within - cast<float>(Vec3<std::uint32_t>{x, y, z}));
    };
    const auto ease = [](float t) { return t * t * t * (t * (t * 6 - 15) + 10); };
    const auto edge = [&](std::uint32_t y, std::uint32_t z) {
        return mix(corner(0, y, z), corner(1, y, z), ease(within.x));
    };
    const auto face = [&](std::uint32_t z) { return mix(edge(0, z), edge(1, z), ease(within.y)); };
    return mix(face(0), face(1), ease(within.z));
}

/// Fractal noise between 0 and 1, whose mean is one half.
struct NoiseTexture {
    NoisePattern pattern;

    [[gnu::noinline]] float at(Vec2f uv) const {
        Vec3f p = place_of(uv);
        if (pattern.warp != 0) {
            p += Vec3f{fractal(p, 1, 2), fractal(p, 2, 2), fractal(p, 3, 2)} * (2 * pattern.warp);
        }
        const float x = 3 * fractal(p, 0, pattern.octaves);
        return 0.5F + 0.5F * x / std::sqrt(1 + square(x));
    }

private:
    Vec3f place_of(Vec2f uv) const {
        const Vec2f tiles = pattern.tiles;
        if (pattern.layout == NoiseLayout::flat) return {uv.x * tiles.x, uv.y * tiles.y, 0};
        const Vec2f round =
            Vec2f{std::cos(2 * pi * uv.x), std::sin(2 * pi * uv.x)} * (tiles.x / (2 * pi));
        if (pattern.layout == NoiseLayout::tube) return {round.x, round.y, uv.y * tiles.y};
        const float ring = std::sin(pi * uv.y);
        return {round.x * ring, round.y * ring, -std::cos(pi * uv.y) * tiles.y / (2 * pi)};
    }

    /// Each octave is shifted, so that their lattices, where the noise is zero, do not line up.
    float fractal(Vec3f p, std::uint32_t stream, int octaves) const {
        float total = 0;
        float amplitude = 1;
        for (int octave = 0; octave < octaves; ++octave) {
            p += Vec3f{0.37F, 0.61F, 0.43F};
            total += amplitude * gradient_noise(p, hash(pattern.seed, 16 * stream + octave));
            p = p * 2;
            amplitude /= 2;
        }
        return total;
    }
};

}  // namespace balmer
