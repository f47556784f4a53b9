#pragma once

#include "colour_sample.hpp"
#include "shader.hpp"

namespace balmer::quick {

/// Shows surfaces in their own colours under a light that goes with the camera, so that a scene can
/// be framed whatever its lamps and its units.
class Headlight {
public:
    explicit Headlight(const Scene& scene);

    /// `key` is the unit vector towards the stronger part of the light.
    Vec3f colour_at(const Spot& spot, Vec3f key) const;
    Vec3f background(Vec3f direction) const;
    /// Whether the object is more hole than surface at the point.
    bool is_hole(const Object& object, const SurfacePoint& point) const;

private:
    struct Paint {
        /// Of an object without textures.
        Vec3f colour;
        /// If its colour is simply a picture, which can be read without going through a spectrum.
        const ImageTexture* picture = nullptr;
        /// Of an emitter, with 1 as its largest channel.
        Maybe<Vec3f> glow;
    };

    Paint paint_of(const Object& object) const;
    Vec3f pattern_at(TextureId pattern, const SurfacePoint& point) const;
    Vec3f albedo_at(const Object& object, const SurfacePoint& point) const;

    const Scene& scene_;
    ColourSample sample_;
    /// What a unit of reflectance in each lane adds to the colour in daylight.
    WavelengthSet daylight_;
    std::vector<Paint> paints_;
    float sky_exposure_ = 0;
};

}  // namespace balmer::quick
