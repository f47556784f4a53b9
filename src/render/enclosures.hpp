#pragma once

#include <vector>

#include "balmer/accel/accelerator.hpp"

namespace balmer {

/// The solids round the camera, found by coming down to it from outside the scene.
Enclosure camera_enclosure(const Scene& scene, const Accelerator& accelerator);

/// Those round a point, found by going there from the camera.
Enclosure enclosure_at(const Scene& scene, const Accelerator& accelerator, Vec3f point);

/// Those round each local light.
std::vector<LightSurroundings> light_surroundings(const Scene& scene,
                                                  const Accelerator& accelerator);

/// Tells the scene what its camera and its lights are in. It then refers to the result.
std::vector<LightSurroundings> find_enclosures(Scene& scene, const Accelerator& accelerator);

}  // namespace balmer
