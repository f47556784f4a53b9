#pragma once

#include "balmer/math/vector.hpp"
#include "balmer/spectrum/sigmoid.hpp"

namespace balmer {

/// Adjusts the parabola of `start` by Newton's method, until the spectrum reflects `rgb` of D65 in
/// linear Rec.709, or `most_evaluations` of its colour are spent. The scale is kept, and must be
/// positive. An evaluation takes a few microseconds, so this is not for use while tracing.
Sigmoid fit_sigmoid(Vec3d rgb, const Sigmoid& start, int most_evaluations);

}  // namespace balmer
