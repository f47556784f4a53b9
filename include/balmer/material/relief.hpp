#pragma once

#include "balmer/geometry/surface_point.hpp"
#include "balmer/math/frame.hpp"
#include "balmer/texture/texture.hpp"

namespace balmer {

/// The derivatives of a relief's heights by u and v. A picture's are taken across one texel, which
/// makes them continuous.
inline Vec2f height_slopes(const Relief& relief, const TextureReader& textures) {
    const Palette& palette = textures.palette;
    Vec2f step{0x1p-12F, 0x1p-12F};
    if (const auto* image = relief.image
                                ? std::get_if<ImageTexture>(&palette.textures[relief.image].kind)
                                : nullptr) {
        const Vec2f texels =
            cast<float>(palette.bitmaps[image->bitmap].size) * image->mapping.scale;
        step = {0.5F / std::max(std::abs(texels.x), 1.0F),
                0.5F / std::max(std::abs(texels.y), 1.0F)};
    }
    const auto slope = [&](Vec2f offset) {
        const Vec2f before = textures.uv - offset;
        const Vec2f after = textures.uv + offset;
        const float run = (after.x - before.x) + (after.y - before.y);
        const auto height = [&](Vec2f uv) {
            return TextureReader{palette, textures.wavelengths, uv, textures.spot}.number(
                relief.texture);
        };
        return run > 0 ? (height(after) - height(before)) / run : 0;
    };
    return Vec2f{slope({step.x, 0}), slope({0, step.y})} * relief.strength;
}

/// Not of unit length.
inline Vec3f bumped_normal(const Relief& relief, const TextureReader& textures,
                           const SurfacePoint& point) {
    const Vec3f normal = point.shading_normal;
    const float area = dot(normal, cross(point.along_u, point.along_v));
    Vec2f slopes = height_slopes(relief, textures);
    if (relief.kind == ReliefKind::relative_height) slopes = slopes * std::sqrt(std::abs(area));
    return normal -
           (cross(point.along_v, normal) * slopes.x + cross(normal, point.along_u) * slopes.y) /
               area;
}

/// Not of unit length.
inline Vec3f mapped_normal(const Relief& relief, const TextureReader& textures,
                           const SurfacePoint& point) {
    const auto* image = std::get_if<ImageTexture>(&textures.palette.textures[relief.image].kind);
    const Vec3f local = textures.texel_of(*image) * 2 - Vec3f{1, 1, 1};
    // The picture's axes on the surface, by the inverse of its mapping.
    const auto [scale, offset, shear] = image->mapping;
    const float hand = std::copysign(1.0F, scale.x * scale.y - shear.x * shear.y);
    const Vec3f right = (point.along_u * scale.y - point.along_v * shear.y) * hand;
    const Vec3f up = (point.along_v * scale.x - point.along_u * shear.x) * hand;
    Framef frame = Framef::about(point.shading_normal, right);
    if (relief.kind == ReliefKind::normals) frame.y = facing(frame.y, up);
    return frame.from_local(
        {local.x * relief.strength, local.y * relief.strength, std::max(local.z, 1e-3F)});
}

/// The point's shading normal, tilted. It stays as it is where the coordinates collapse.
[[gnu::noinline]] inline Vec3f tilted_normal(const Relief& relief, const TextureReader& textures,
                                             const SurfacePoint& point) {
    const bool is_height =
        relief.kind == ReliefKind::height || relief.kind == ReliefKind::relative_height;
    const Vec3f normal = normalize(is_height ? bumped_normal(relief, textures, point)
                                             : mapped_normal(relief, textures, point));
    return length_squared(normal) > 0.5F ? normal : point.shading_normal;
}

/// The shading normal, turned as little as it takes to reflect `wo` clear of the true surface.
/// Without this, a steep tilt is seen from behind, or reflects into the surface, and goes black.
[[gnu::noinline]] inline Vec3f visible_normal(const SurfacePoint& point, Vec3f wo) {
    const float side = std::copysign(1.0F, dot(wo, point.normal));
    const Vec3f up = point.normal * side;
    const Vec3f normal = point.shading_normal * side;
    const Vec3f reflected = normal * (2 * dot(wo, normal)) - wo;
    const float lowest = std::clamp(dot(wo, up) / 2, 1e-4F, 0.05F);
    if (dot(reflected, up) >= lowest && dot(wo, normal) > 0) return point.shading_normal;
    const Vec3f along = Framef::about(up, reflected).x;
    return normalize(wo + along * std::sqrt(1 - square(lowest)) + up * lowest) * side;
}

}  // namespace balmer
