#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "balmer/math/transform.hpp"

namespace balmer {

/// A run of transforms, evenly spaced over the shutter and blended linearly, as Embree blends them.
/// One key stands still, and none is the identity.
struct Motion {
    std::uint32_t first_key = 0;
    std::uint32_t key_count = 0;

    explicit operator bool() const { return key_count > 0; }

    std::span<const Transformf> own(std::span<const Transformf> keys) const {
        return keys.subspan(first_key, key_count);
    }

    Transformf at(std::span<const Transformf> keys, float time) const {
        if (key_count == 0) return {};
        if (key_count == 1) return keys[first_key];
        const float scaled = time * static_cast<float>(key_count - 1);
        const std::uint32_t step = std::min(static_cast<std::uint32_t>(scaled), key_count - 2);
        return blend(keys[first_key + step], keys[first_key + step + 1],
                     scaled - static_cast<float>(step));
    }
};

}  // namespace balmer
