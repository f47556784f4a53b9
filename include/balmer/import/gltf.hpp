#pragma once

#include <filesystem>
#include <string>

#include "balmer/model/scene.hpp"

namespace balmer::import {

struct GltfOptions {
    /// The model's unit of time is the frame, and glTF's is the second.
    double frames_per_second = 24;
    /// The name of a camera or of its node. Without one, the scene's first camera is taken.
    std::string camera;
};

/// Reads glTF 2.0, as text or as GLB. Any camera's shutter opens and closes at time 0. It is
/// added to `start`. Throws `InputError`.
model::Scene read_gltf(const std::filesystem::path& file, const GltfOptions& options = {},
                       model::Scene start = {});

}  // namespace balmer::import
