#pragma once

#include <string>
#include <vector>

#include "balmer/scene/scene.hpp"

namespace balmer {

/// A transform up to a frame before the middle of the shutter, and up to a frame after.
struct Drift {
    Transformf earlier, later;
};

struct SurfaceLabel {
    Id<std::string> object, material, asset;
    /// Moves its points from where they are in the middle of the shutter. None if it stands still.
    Id<Drift> drift;
};

/// What passes tell of surfaces, and tracing does not need.
struct SceneLabels {
    std::vector<std::string> names;
    std::vector<Drift> drifts;
    std::vector<SurfaceLabel> of_objects, of_instances;
    Drift render_from_camera;
    /// How far off a drift's two times are. Either is zero at an end of the scene's motion.
    float frames_earlier = 0, frames_later = 1;

    SurfaceLabel of(const Hit& hit) const {
        const SurfaceLabel& own = of_objects[hit.object.index];
        if (!hit.instance) return own;
        SurfaceLabel label = of_instances[hit.instance.index];
        label.material = own.material;
        return label;
    }
};

}  // namespace balmer
