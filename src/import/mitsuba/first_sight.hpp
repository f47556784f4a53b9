#pragma once

#include <vector>

#include "balmer/model/scene.hpp"

namespace balmer::import::mitsuba {

/// The first surface that a ray from the camera meets.
struct Sight {
    /// Null if there is none.
    const model::Object* object = nullptr;
    /// Along the camera's axis.
    double depth = infinity;
    bool is_back = false;
};

/// What a coarse grid of rays sees from the scene's camera, which is perspective or orthographic.
/// Empty if finding out would take long.
std::vector<Sight> first_sights(const model::Scene& scene);

}  // namespace balmer::import::mitsuba
