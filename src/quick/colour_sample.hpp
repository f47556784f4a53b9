#pragma once

#include "balmer/quick/viewpoint.hpp"

namespace balmer::quick {

/// One set of the scene's wavelengths. All pixels share it, so that there is no colour noise.
class ColourSample {
public:
    /// The first lies midway through the sets, and any 64 in a row take them all.
    ColourSample(const Scene& scene, std::uint32_t number)
        : scene_(scene),
          wavelengths_(sample_wavelengths(
              scene.wavelength_sets,
              {unit_float(sobol::reverse_bits((number % wavelength_set_count) ^ 1)) +
                   0.5F / wavelength_set_count,
               0})),
          set_(scene.wavelength_sets[wavelengths_.set]),
          weights_(1.0F / set_.probability) {}

    const Wavelengths& wavelengths() const { return wavelengths_; }
    Vec3f pixel_of(const Spectrum& radiance) const { return set_.response(radiance * weights_); }

    LightQuery query(Vec3f from) const {
        return {scene_.geometry, scene_.palette, wavelengths_, from, still_time};
    }

    TextureReader textures(const SurfacePoint& point) const {
        return TextureReader::at(scene_.palette, wavelengths_, point);
    }

    /// What a ray that leaves the scene sees.
    Spectrum far_radiance(Vec3f direction) const {
        Spectrum radiance = 0.0F;
        for (std::size_t i = 0; i < scene_.lights.far.size(); ++i) {
            if (const auto seen = scene_.lights.seen(i, query({}), direction))
                radiance += seen->radiance;
        }
        return radiance;
    }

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
