#pragma once

#include <vector>

#include "balmer/accel/accelerator.hpp"

namespace balmer {

/// The solids round the camera, found by coming down to it from outside the scene.
Enclosure camera_enclosure(const Scene& scene, const Accelerator& accelerator);

/// Those round each local light, found by going there from the camera.
std::vector<LightSurroundings> light_surroundings(const Scene& scene,
                                                  const Accelerator& accelerator);

}  // namespace balmer
