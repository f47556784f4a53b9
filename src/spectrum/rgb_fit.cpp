#include "balmer/spectrum/rgb_fit.hpp"

#include <array>
#include <cmath>

#include "balmer/spectrum/cie.hpp"

namespace balmer {
namespace {

constexpr int samples = static_cast<int>(visible_to_nm - visible_from_nm) + 1;
using Weights = std::array<Vec3d, samples>;

/// What each nm adds to the colour of a reflectance. Each channel sums to 1, so flat is grey.
Weights weights_under_d65() {
    Weights weights;
    Vec3d white;
    for (int i = 0; i < samples; ++i) {
        const double nm = visible_from_nm + i;
        // The observer is linear between its points. With this blur, a sum over them matches the
        // integral to fourth order.
        const Vec3d xyz = (cie_xyz(nm - 1) + cie_xyz(nm) * 10.0 + cie_xyz(nm + 1)) / 12.0;
        weights[i] = rec709_from_xyz.vector(xyz) * cie_d65(nm);
        if (i == 0 || i == samples - 1) weights[i] = weights[i] / 2.0;
        white += weights[i];
    }
    for (Vec3d& weight : weights) weight = weight * Vec3d{1 / white.x, 1 / white.y, 1 / white.z};
    return weights;
}

struct Colour {
    Vec3d rgb;
    /// By the quadratic, linear and constant coefficients.
    Transformd derivative{{}, {}, {}, {}};
};

/// Of the `Sigmoid` with these coefficients and a scale of 1.
Colour colour_of(Vec3d parabola) {
    static const Weights weights = weights_under_d65();
    const auto argument = [](int i) { return i * (2.0 / (samples - 1)) - 1; };

    // The roots have a loop of their own, free of sums, so that it vectorises.
    std::array<double, samples> values, slopes;
    for (int i = 0; i < samples; ++i) {
        const double x = (parabola.x * argument(i) + parabola.y) * argument(i) + parabola.z;
        const double reciprocal = 1 / std::sqrt(x * x + 1);
        values[i] = 0.5 + 0.5 * x * reciprocal;
        slopes[i] = 0.5 * reciprocal * square(reciprocal);
    }
    Colour colour;
    for (int i = 0; i < samples; ++i) {
        const Vec3d slope = weights[i] * slopes[i];
        colour.rgb += weights[i] * values[i];
        colour.derivative.x += slope * square(argument(i));
        colour.derivative.y += slope * argument(i);
        colour.derivative.z += slope;
    }
    return colour;
}

}  // namespace

Sigmoid fit_sigmoid(Vec3d rgb, const Sigmoid& start, int most_evaluations) {
    const Vec3d target = rgb / double{start.scale};
    const double tolerance = 1e-6 * max_component(target);
    Vec3d parabola{start.quadratic, start.linear, start.constant};
    Colour colour = colour_of(parabola);
    double step_size = 1;
    for (int i = 1; i < most_evaluations && length(target - colour.rgb) > tolerance; ++i) {
        const Vec3d step = inverse(colour.derivative).vector(target - colour.rgb);
        const Colour trial = colour_of(parabola + step * step_size);
        if (length(target - trial.rgb) < length(target - colour.rgb)) {
            parabola += step * step_size;
            colour = trial;
            step_size = std::min(1.0, 2 * step_size);
        } else {
            step_size /= 2;
        }
    }
    const Vec3f fit = cast<float>(parabola);
    return {fit.x, fit.y, fit.z, start.scale};
}

}  // namespace balmer
