#include "balmer/spectrum/rgb_fit.hpp"

#include <array>
#include <cmath>

#include "balmer/spectrum/cie.hpp"

namespace balmer {
namespace {

struct Colour {
    Vec3d value;
    /// By the quadratic, linear and constant coefficients.
    Transformd derivative{{}, {}, {}, {}};
};

/// Of the `Sigmoid` with these coefficients and a scale of 1.
Colour colour_of(Vec3d parabola, const ColourWeights& weights) {
    const auto argument = [](int i) { return i * (2.0 / (visible_nm_count - 1)) - 1; };

    // The roots have a loop of their own, free of sums, so that it vectorises.
    std::array<double, visible_nm_count> values, slopes;
    for (int i = 0; i < visible_nm_count; ++i) {
        const double x = (parabola.x * argument(i) + parabola.y) * argument(i) + parabola.z;
        const double reciprocal = 1 / std::sqrt(x * x + 1);
        values[i] = 0.5 + 0.5 * x * reciprocal;
        slopes[i] = 0.5 * reciprocal * square(reciprocal);
    }
    Colour colour;
    for (int i = 0; i < visible_nm_count; ++i) {
        const Vec3d slope = weights[i] * slopes[i];
        colour.value += weights[i] * values[i];
        colour.derivative.x += slope * square(argument(i));
        colour.derivative.y += slope * argument(i);
        colour.derivative.z += slope;
    }
    return colour;
}

/// CIELAB in the place of a colour's relative XYZ.
Colour lab_of(const Colour& colour) {
    constexpr double knee = 6.0 / 29;
    Vec3d compressed, slopes;
    for (int i = 0; i < 3; ++i) {
        const double root = std::max(std::cbrt(colour.value[i]), knee);
        slopes[i] = 1 / (3 * square(root));
        compressed[i] = root + (colour.value[i] - root * square(root)) * slopes[i];
    }
    constexpr Transformd opponents{{0, 500, 0}, {116, -500, 200}, {0, 0, -200}, {-16, 0, 0}};
    const Transformd linear{opponents.x, opponents.y, opponents.z};
    return {opponents.point(compressed), linear * scaling(slopes) * colour.derivative};
}

/// The step of Levenberg and Marquardt's method.
Vec3d damped_step(const Transformd& derivative, Vec3d miss, double damping) {
    const auto transposed = [&](Vec3d v) {
        return Vec3d{dot(derivative.x, v), dot(derivative.y, v), dot(derivative.z, v)};
    };
    Transformd normal{transposed(derivative.x), transposed(derivative.y), transposed(derivative.z)};
    const double ridge = damping * (normal.x.x + normal.y.y + normal.z.z);
    normal.x.x += ridge;
    normal.y.y += ridge;
    normal.z.z += ridge;
    return inverse(normal).vector(transposed(miss));
}

}  // namespace

ColourWeights colour_weights(const Transformd& colour_from_xyz,
                             const std::function<double(double)>& illuminant_at_nm) {
    ColourWeights weights;
    Vec3d white;
    for (int i = 0; i < visible_nm_count; ++i) {
        const double nm = visible_from_nm + i;
        // The observer is linear between its points. With this blur, a sum over them matches the
        // integral to fourth order.
        const Vec3d xyz = (cie_xyz(nm - 1) + cie_xyz(nm) * 10.0 + cie_xyz(nm + 1)) / 12.0;
        weights[i] = colour_from_xyz.vector(xyz) * illuminant_at_nm(nm);
        if (i == 0 || i == visible_nm_count - 1) weights[i] = weights[i] / 2.0;
        white += weights[i];
    }
    for (Vec3d& weight : weights) weight = weight * Vec3d{1 / white.x, 1 / white.y, 1 / white.z};
    return weights;
}

Sigmoid fit_sigmoid(Vec3d rgb, const Sigmoid& start, int most_evaluations) {
    static const ColourWeights weights = colour_weights(rec709_from_xyz, cie_d65);
    const Vec3d target = rgb / double{start.scale};
    const double tolerance = 1e-6 * max_component(target);
    Vec3d parabola{start.quadratic, start.linear, start.constant};
    Colour colour = colour_of(parabola, weights);
    double step_size = 1;
    for (int i = 1; i < most_evaluations && length(target - colour.value) > tolerance; ++i) {
        const Vec3d step = inverse(colour.derivative).vector(target - colour.value);
        const Colour trial = colour_of(parabola + step * step_size, weights);
        if (length(target - trial.value) < length(target - colour.value)) {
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

NearestSigmoid nearest_sigmoid(Vec3d relative_xyz, const ColourWeights& weights) {
    constexpr int most_evaluations = 300;
    constexpr double tolerance = 1e-4;
    // Steeper edges would lie between the weights, and be lost in a float's rounding.
    constexpr double largest_coefficient = 1e4;
    const Vec3d target = lab_of({relative_xyz}).value;
    Vec3d parabola;
    Colour colour = lab_of(colour_of(parabola, weights));
    double damping = 0.01;
    for (int i = 1; i < most_evaluations && length(target - colour.value) > tolerance; ++i) {
        const Vec3d next =
            parabola + damped_step(colour.derivative, target - colour.value, damping);
        const Colour trial = lab_of(colour_of(next, weights));
        if (length(target - trial.value) < length(target - colour.value) &&
            max_component(abs(next)) < largest_coefficient) {
            parabola = next;
            colour = trial;
            damping /= 3;
        } else {
            damping *= 4;
        }
    }
    const Vec3f fit = cast<float>(parabola);
    return {{fit.x, fit.y, fit.z, 1}, length(target - colour.value)};
}

}  // namespace balmer
