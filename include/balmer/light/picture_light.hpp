#pragma once

#include "balmer/light/point_light.hpp"
#include "balmer/light/sphere_maps.hpp"
#include "balmer/math/frame.hpp"

namespace balmer {

/// A point light whose intensity is multiplied by a picture.
struct PictureLight {
    PointLight point;
    Framef frame;
    Id<Bitmap> bitmap;
    /// A projector's slide reaches this far each way in the plane z = 1, and is in colour. Without
    /// one the picture is of plain numbers, and covers the sphere.
    std::optional<Vec2f> slide;
    SphereLayout layout = SphereLayout::equal_area;
    /// Whether a slide brightens off the axis, so as to light a screen evenly.
    bool is_even = false;

    Vec3f texel_towards(const Palette& palette, Vec3f direction) const {
        const Vec3f local = frame.to_local(direction);
        if (!slide) {
            const Vec3f rgb =
                look_up(palette.texels, palette.bitmaps[bitmap], position_of(layout, local));
            return Vec3f{1, 1, 1} * ((rgb.x + rgb.y + rgb.z) / 3);
        }
        const Vec2f across{local.x / (local.z * slide->x), local.y / (local.z * slide->y)};
        if (!(local.z > 0 && std::abs(across.x) < 1 && std::abs(across.y) < 1)) return {};
        return look_up(palette.texels, palette.bitmaps[bitmap],
                       {(1 + across.x) / 2, (1 - across.y) / 2}) /
               (is_even ? local.z * square(local.z) : 1);
    }

    /// The height of the cap about z that holds all of its light.
    float cap() const {
        if (!slide) return 2;
        const float tan_squared = square(slide->x) + square(slide->y);
        return cap_height(tan_squared / (1 + tan_squared));
    }

    Spectrum filter(const LightQuery& query, Vec3f direction) const {
        return sigmoid_for_unbounded(texel_towards(query.palette, direction))(query.wavelengths.nm);
    }
};

inline Maybe<LightSample> sample(const PictureLight& light, const LightQuery& query, Vec2f u) {
    Maybe<LightSample> result = sample(light.point, query, u);
    if (!result) return std::nullopt;
    result->weight *= light.filter(query, -result->direction);
    return max_lane(result->weight) > 0 ? result : std::nullopt;
}

}  // namespace balmer
