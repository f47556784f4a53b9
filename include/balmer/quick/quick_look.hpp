#pragma once

#include <cstdint>
#include <functional>

#include "balmer/image/picture.hpp"
#include "balmer/prepare/prepared_scene.hpp"

namespace balmer::quick {

/// Which further rays a Whitted tracer follows.
struct Recursion {
    /// How many reflections and refractions in a row. By default the scene decides.
    std::optional<int> max_depth;
    bool reflects = true, refracts = true;
};

struct LookOptions {
    /// One lies at the pixel's centre, and more are jittered over it.
    std::uint32_t samples_per_pixel = 1;
    std::uint64_t seed = 0;
    Recursion recursion;
    /// Told the share of the work that is done.
    std::function<void(double)> on_progress;
};

struct Look {
    image::Picture picture;
    /// Shadow rays included.
    std::uint64_t rays = 0;
};

// Both use the threads of the calling TBB arena, and the pixels do not depend on their number. A
// scene with Phong terms of its own is shaded by those, into levels.

/// Blinn-Phong shading, hard shadows, and sharp reflection and refraction, in the film's units.
Look render_whitted(const PreparedScene& prepared, const LookOptions& options);

/// The `Rasteriser`'s picture, ready for display.
Look render_raster(const PreparedScene& prepared, const LookOptions& options);

}  // namespace balmer::quick
