#include "balmer/model/rgb_space.hpp"

namespace balmer::model {

RgbSpace::RgbSpace(const Chromaticities& chromaticities, std::optional<Spectrum> illuminant)
    : white_(chromaticities.white),
      xyz_from_rgb_(xyz_from_rgb(chromaticities)),
      illuminant_(std::move(illuminant)),
      weights_(colour_weights({}, [this](double nm) {
          return illuminant_ ? value_at(*illuminant_, nm) : cie_d65(nm);
      })) {}

RgbSpace::Fit RgbSpace::fit(Vec3d rgb, double scale) const {
    if (rgb.x == rgb.y && rgb.y == rgb.z) return {rgb_unbounded(rgb)};
    const Vec3d white = xyz_from_rgb_.vector({1, 1, 1});
    const Vec3d xyz = xyz_from_rgb_.vector(rgb / scale);
    NearestSigmoid nearest = nearest_sigmoid(inverse(scaling(white)).vector(xyz), weights_);
    nearest.sigmoid.scale = static_cast<float>(scale);
    constexpr double just_noticeable = 1;
    return {{nearest.sigmoid}, nearest.colour_difference < just_noticeable};
}

RgbSpace::Fit RgbSpace::reflectance(Vec3d rgb) const { return fit(rgb, 1); }

RgbSpace::Fit RgbSpace::unbounded(Vec3d rgb) const {
    constexpr double largest_scale = std::numeric_limits<float>::max();
    return fit(rgb, std::min(2 * max_component(rgb), largest_scale));
}

Spectrum RgbSpace::emission(const RgbSpectrum& factor) const {
    if (!illuminant_) return factor;
    TableSpectrum product;
    for (int step = 0; step < visible_nm_count; ++step) {
        const double nm = visible_from_nm + step;
        product.points.push_back({nm, factor.sigmoid(nm) * value_at(*illuminant_, nm)});
    }
    return product;
}

}  // namespace balmer::model
