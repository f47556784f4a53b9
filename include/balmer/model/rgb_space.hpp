#pragma once

#include <optional>

#include "balmer/model/spectrum.hpp"
#include "balmer/spectrum/cie.hpp"
#include "balmer/spectrum/rgb_fit.hpp"

namespace balmer::model {

/// Makes spectra of the linear colours of any RGB space. A fit takes a fraction of a millisecond,
/// so Rec.709 has `rgb_reflectance` and `rgb_unbounded`, which start from a table.
class RgbSpace {
public:
    struct Fit {
        RgbSpectrum spectrum;
        /// False if no smooth spectrum has the colour, and this is only the nearest.
        bool is_faithful = true;
    };

    /// Without an illuminant, white is D65.
    explicit RgbSpace(const Chromaticities& chromaticities,
                      std::optional<Spectrum> illuminant = {});

    /// Of the space's white.
    Vec2d white() const { return white_; }

    /// What reflects `rgb`, within [0, 1], of the space's illuminant.
    Fit reflectance(Vec3d rgb) const;
    /// For a non-negative colour of any size: the reflectance of rgb / (2 max), times 2 max.
    Fit unbounded(Vec3d rgb) const;
    /// The space's illuminant times `factor`, as an emitter's spectrum.
    Spectrum emission(const RgbSpectrum& factor) const;

private:
    Fit fit(Vec3d rgb, double scale) const;

    Vec2d white_;
    Transformd xyz_from_rgb_;
    std::optional<Spectrum> illuminant_;
    ColourWeights weights_;
};

}  // namespace balmer::model
