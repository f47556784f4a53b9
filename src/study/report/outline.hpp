#pragma once

#include <vector>

#include "balmer/model/scene.hpp"

#include "field.hpp"

namespace balmer::study::report {

struct CutLine {
    Vec2d from, to;
    bool is_glass = false;
};

/// Where the scene's meshes cross a plane `height` in front of a drawing's, within `window`. Of
/// very many lines, the longest are kept.
std::vector<CutLine> cut_through(const model::Scene& scene, const Projection& projection,
                                 double height, const Area& window);

}  // namespace balmer::study::report
