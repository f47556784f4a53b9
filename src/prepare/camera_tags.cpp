#include "balmer/prepare/camera_tags.hpp"

#include "balmer/image/develop.hpp"

namespace balmer {
namespace {

/// The window's corner is (0, 0), and its far corner (1, 1). Depth is 1 - 1/z in perspective, and z
/// otherwise.
image::Matrix44 ndc_from_world(const Transformd& camera_from_world, Vec2d corner, Vec2d span,
                               bool has_perspective) {
    image::Matrix44 matrix{};
    const auto [x, y, z, origin] = camera_from_world;
    const std::array rows{x, y, z, origin};
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const Vec3d p = rows[row];
        const double one = row == 3 ? 1 : 0;
        const double w = has_perspective ? p.z : one;
        const std::array entries{(p.x - corner.x * w) / span.x, (p.y - corner.y * w) / span.y,
                                 has_perspective ? p.z - one : p.z, w};
        for (std::size_t i = 0; i < 4; ++i) matrix[4 * row + i] = static_cast<float>(entries[i]);
    }
    return matrix;
}

}  // namespace

std::map<std::string, image::Attribute> camera_tags(const PreparedScene& prepared) {
    const Camera& camera = prepared.scene().camera;
    const Transformd camera_from_world = inverse(
        translation(prepared.world_origin()) *
        cast<double>(camera.render_from_camera.at(prepared.scene().geometry.motion_keys, 0.5F)));
    const auto [name, is_linear] = match(
        camera.projection, [](const Perspective&) { return std::pair("perspective", true); },
        [](const Orthographic&) { return std::pair("orthographic", true); },
        [](const Fisheye&) { return std::pair("fisheye", false); },
        [](const Panorama&) { return std::pair("panorama", false); });
    std::map<std::string, image::Attribute> tags{
        {"worldToCamera", image::matrix_of(camera_from_world)},
        {"balmer/projection", std::string(name)}};
    if (!is_linear) return tags;

    const Vec2d corner = cast<double>(camera.window_corner);
    const Vec2d span = cast<double>(camera.pixel_step) * cast<double>(prepared.frame().resolution);
    tags["worldToNDC"] = ndc_from_world(camera_from_world, corner, span,
                                        std::holds_alternative<Perspective>(camera.projection));
    tags["screenWindowWidth"] = static_cast<float>(std::abs(span.x));
    tags["screenWindowCenter"] = cast<float>(corner + span * 0.5);
    const float aspect = std::abs(camera.pixel_step.x / camera.pixel_step.y);
    if (std::abs(aspect - 1) > 1e-4F) tags["pixelAspectRatio"] = std::clamp(aspect, 1e-5F, 1e5F);
    if (camera.lens_radius > 0) {
        tags["focus"] = camera.focus_distance;
        tags["balmer/apertureDiameter"] = 2 * camera.lens_radius;
    }
    return tags;
}

}  // namespace balmer
