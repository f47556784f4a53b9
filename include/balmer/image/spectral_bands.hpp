#pragma once

#include <string>
#include <vector>

#include "balmer/math/vector.hpp"

namespace balmer::image {

/// Bands of equal width that touch. Each holds the mean over its width of the light's continuum. A
/// line is shared between the two centres round it, by nearness, which keeps its colour.
struct BandLayout {
    double first_centre_nm = 380;
    double width_nm = 10;
    int count = 41;

    double centre_nm(int band) const { return first_centre_nm + band * width_nm; }
};

/// What a render is asked to gather.
struct BandRequest {
    BandLayout layout;
    bool per_light_group = false;
};

/// For each band a value for each pixel, in W/(m² sr nm), with no exposure or white balance.
using BandPlanes = std::vector<std::vector<float>>;

struct LightGroupBands {
    /// The name of the group's colour layer, such as "light_key".
    std::string layer;
    /// The spectrum of the group's lamps in the same bands, in W/nm for each lumen. Empty unless
    /// all of them have the same one.
    std::vector<double> lamp;
    BandPlanes radiance;
};

struct SpectralBands {
    BandLayout layout;
    BandPlanes radiance;
    /// If they were asked for. They sum to `radiance`.
    std::vector<LightGroupBands> groups;
    /// Light then moves between bands, so a lamp cannot be swapped.
    bool fluoresces = false;
    /// The pixel value that 1 W/(m² sr) gives, at each nm from `visible_from_nm`.
    std::vector<Vec3f> response;
};

}  // namespace balmer::image
