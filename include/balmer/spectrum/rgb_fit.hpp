#pragma once

#include <array>
#include <functional>

#include "balmer/math/vector.hpp"
#include "balmer/spectrum/cie.hpp"
#include "balmer/spectrum/sigmoid.hpp"
#include "balmer/spectrum/visible_table.hpp"

namespace balmer {

/// Adjusts the parabola of `start` by Newton's method, until the spectrum reflects `rgb` of D65 in
/// linear Rec.709, or `most_evaluations` of its colour are spent. The scale is kept, and must be
/// positive. An evaluation takes a few microseconds, so this is not for use while tracing.
Sigmoid fit_sigmoid(Vec3d rgb, const Sigmoid& start, int most_evaluations);

/// What each nm adds to the colour of a reflectance. Each channel sums to 1, so flat is grey.
using ColourWeights = std::array<Vec3d, visible_nm_count>;

ColourWeights colour_weights(const Transformd& colour_from_xyz,
                             const std::function<double(double)>& illuminant_at_nm);

struct NearestSigmoid {
    /// With a scale of 1.
    Sigmoid sigmoid;
    /// CIE 1976 ΔE from the colour that was asked for.
    double colour_difference = 0;
};

/// The reflectance that is nearest in CIELAB to a colour, which need not be one that exists.
/// `weights` are those of XYZ, and `relative_xyz` is divided by that of white.
NearestSigmoid nearest_sigmoid(Vec3d relative_xyz, const ColourWeights& weights);

}  // namespace balmer
