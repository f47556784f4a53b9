#pragma once

#include "balmer/quick/viewpoint.hpp"

namespace balmer::quick {

/// One set of the scene's wavelengths. All pixels share it, so that there is no colour noise.
class ColourSample {
public:
    /// The first is the one that suits the scene's lights best, and any 64 in a row take them all.
    ColourSample(const Scene& scene, std::uint32_t number);

    const Wavelengths& wavelengths() const { return wavelengths_; }
    Vec3f pixel_of(const Spectrum& radiance) const { return set_.response(radiance * weights_); }

    LightQuery query(Vec3f from) const {
        return {scene_.geometry, scene_.palette, wavelengths_, from, still_time};
    }

    TextureReader textures(const SurfacePoint& point) const {
        return TextureReader::at(scene_.palette, wavelengths_, point);
    }

    /// What a ray that leaves the scene sees.
    Spectrum far_radiance(Vec3f direction) const;

private:
    const Scene& scene_;
    Wavelengths wavelengths_;
    const WavelengthSet& set_;
    Spectrum weights_;
};

/// One of `count` points that cover the unit square evenly: a Fibonacci lattice.
inline Vec2f lattice_point(int index, int count) {
    const double turns = index * std::numbers::phi;
    return cast<float>(Vec2d{(index + 0.5) / count, turns - std::floor(turns)});
}

}  // namespace balmer::quick
