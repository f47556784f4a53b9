#include "balmer/study/observers.hpp"

#include "balmer/spectrum/visible_table.hpp"

#include "tables/test_colours.hpp"
#include "weigh.hpp"

namespace balmer::study {
namespace {

template <class ValueAt>
model::Observer at_each_nm(ValueAt value_at) {
    model::Observer table(visible_nm_count);
    for (int i = 0; i < visible_nm_count; ++i) table[i] = value_at(visible_from_nm + i);
    return table;
}

/// `reflectance` is at every 5 nm of the tables' range, and holds its end values beyond.
Vec3d under_d65(const model::Observer& curves, std::span<const double> reflectance) {
    Vec3d total;
    for (int i = 0; i < visible_nm_count; ++i) {
        const double nm = visible_from_nm + i;
        const double last = static_cast<double>(reflectance.size()) - 1;
        const double position = std::clamp((nm - tables_from_nm) / 5, 0.0, last);
        const double share = mix(reflectance[static_cast<int>(position)],
                                 reflectance[static_cast<int>(std::ceil(position))],
                                 position - std::floor(position));
        total += curves[i] * (cie_d65(nm) * share);
    }
    return total;
}

constexpr std::array<double, 1> perfect_white{1};

/// Adds a bᵀ.
void add_outer_product(Transformd& matrix, Vec3d a, Vec3d b) {
    matrix.x += a * b.x;
    matrix.y += a * b.y;
    matrix.z += a * b.z;
}

model::Observer channels_of(const Sensitivities& camera) {
    return at_each_nm([&](double nm) {
        const auto mean = [&](int i) {
            return model::mean_emission(camera[i], nm - 0.5, nm + 0.5);
        };
        return Vec3d{mean(0), mean(1), mean(2)};
    });
}

model::Observer mixed(model::Observer curves, const Transformd& matrix) {
    for (Vec3d& entry : curves) entry = matrix.vector(entry);
    return curves;
}

}  // namespace

model::Observer cie_1964_observer() {
    return at_each_nm([](double nm) {
        if (nm < tables_from_nm || nm > tables_to_nm) return Vec3d{};
        const auto& [x, y, z] = tables::wide_observer;
        const int i = static_cast<int>(nm) - tables_from_nm;
        return Vec3d{x[i], y[i], z[i]};
    });
}

std::optional<model::Observer> calibrated_camera(const Sensitivities& camera) {
    const model::Observer eye = at_each_nm(cie_xyz);
    model::Observer channels = channels_of(camera);
    // With white at (1, 1, 1), the test of the determinant does not depend on the curves' units.
    const Vec3d white = under_d65(channels, perfect_white);
    if (!(std::min({white.x, white.y, white.z}) > 0)) return std::nullopt;
    channels = mixed(channels, scaling({1 / white.x, 1 / white.y, 1 / white.z}));

    Transformd gram = scaling({}), correlation = scaling({});
    for (const auto& sample : tables::tm30_samples) {
        const Vec3d seen = under_d65(channels, sample);
        add_outer_product(gram, seen, seen);
        add_outer_product(correlation, under_d65(eye, sample), seen);
    }
    if (!(gram.determinant() > 1e-3)) return std::nullopt;
    // Least squares, and then the least costly change that puts white right.
    Transformd matrix = correlation * inverse(gram);
    const Vec3d ones{1, 1, 1};
    const Vec3d direction = inverse(gram).vector(ones);
    add_outer_product(matrix, under_d65(eye, perfect_white) - matrix.vector(ones),
                      direction / dot(ones, direction));
    return mixed(channels, matrix);
}

model::Observer raw_camera(const Sensitivities& camera) {
    const model::Observer channels = channels_of(camera);
    const double gain =
        under_d65(at_each_nm(cie_xyz), perfect_white).y / under_d65(channels, perfect_white).y;
    return mixed(channels, xyz_from_rec709 * scaling({gain, gain, gain}));
}

}  // namespace balmer::study
