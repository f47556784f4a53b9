#pragma once

#include <optional>

#include "balmer/image/spectral_bands.hpp"

namespace balmer {

/// What a render gathers besides the picture; docs/compositing.md gives the conventions.
struct Passes {
    bool depth = false, position = false, uv = false, motion = false;
    bool normal = false, albedo = false, samples = false, cryptomatte = false;
    bool variance = false;
    bool lobes = false, lights = false;
    std::optional<image::BandRequest> bands;

    /// If so, the scene must be prepared with `wants_labels`.
    bool needs_labels() const { return uv || motion || cryptomatte; }
};

}  // namespace balmer
