#include "balmer/film/surface_sums.hpp"

#include "balmer/film/layers.hpp"
#include "balmer/spectrum/cie.hpp"

namespace balmer {
namespace {

/// Each set alone gives white for white, so that greys have no noise.
WavelengthSet daylit(WavelengthSet set) {
    std::array<Vec3d, wavelength_count> seen;
    Vec3d total;
    for (int lane = 0; lane < wavelength_count; ++lane) {
        // Under lamps with nothing but lines, the lines must stand for the whole spectrum.
        constexpr double faint = 1e-4;
        const double nm = set.start_nm[lane] + set.width_nm[lane] / 2;
        seen[lane] =
            (cie_xyz(nm) * cie_d65(nm) + Vec3d{faint, faint, faint}) * (set.width_nm[lane] + faint);
        total += seen[lane];
    }
    const Vec3d white = xyz_from_rec709.vector({1, 1, 1});
    const Transformd rgb_from_seen =
        rec709_from_xyz * scaling({white.x / total.x, white.y / total.y, white.z / total.z});
    const auto channel = [&](int axis) {
        Spectrum::Lanes lanes;
        for (int lane = 0; lane < wavelength_count; ++lane)
            lanes[lane] = static_cast<float>(rgb_from_seen.vector(seen[lane])[axis]);
        return Spectrum(lanes);
    };
    set.red = channel(0);
    set.green = channel(1);
    set.blue = channel(2);
    return set;
}

}  // namespace

SurfaceSums::SurfaceSums(const PreparedScene& prepared, const Passes& passes) {
    const bool has_alpha = prepared.scene().has_holes();
    const std::size_t count = prepared.frame().region.pixel_count();
    if (has_alpha || passes.normal || passes.albedo || passes.cryptomatte) weights.resize(count);
    if (has_alpha) holes.resize(count);
    if (passes.normal) normals.resize(count);
    if (passes.samples) path_counts.resize(count);
    if (passes.cryptomatte) cryptomatte.emplace(prepared.labels(), count);
    if (!passes.albedo) return;
    albedos.resize(count);
    std::ranges::transform(prepared.scene().wavelength_sets, std::back_inserter(daylit_sets),
                           daylit);
}

void SurfaceSums::develop(image::Picture& picture) const {
    using image::LayerKind;
    const std::size_t count = picture.pixels.size();
    const auto mean_of = [&](Vec3f sum, std::size_t pixel, float lowest) {
        const Vec3f mean = weights[pixel] != 0 ? sum / weights[pixel] : Vec3f{};
        return min(max(mean, {lowest, lowest, lowest}), {1, 1, 1});
    };
    for (std::size_t i = 0; i < holes.size(); ++i) picture.alpha.push_back(alpha_at(i));
    if (!normals.empty()) {
        picture.layers.push_back(layer_of("N", LayerKind::data, "XYZ", count, [&](std::size_t i) {
            return mean_of(normals[i], i, -1);
        }));
    }
    if (!albedos.empty()) {
        picture.layers.push_back(
            layer_of("albedo", LayerKind::reflectance, "RGB", count,
                     [&](std::size_t i) { return mean_of(albedos[i], i, 0); }));
    }
    if (!path_counts.empty()) {
        picture.layers.push_back(layer_of("samples", LayerKind::data, "V", count,
                                          [&](std::size_t i) { return &path_counts[i]; }));
    }
    if (cryptomatte) cryptomatte->develop(weights, picture);
}

}  // namespace balmer
