#include "balmer/preview/camera_text.hpp"

#include <array>

#include <fmt/format.h>

namespace balmer::preview {
namespace {

using Keys = std::vector<std::string>;

using Triple = std::array<double, 3>;

Triple rounded(Vec3d point, int decimals) {
    const double scale = std::pow(10.0, std::clamp(decimals, 0, 15));
    // Adding zero turns -0 into 0.
    const auto round = [&](double x) { return std::round(x * scale) / scale + 0.0; };
    return {round(point.x), round(point.y), round(point.z)};
}

/// The window's width and height, with the pose's scale.
Vec2d extent_of(const CameraView& view, const Transformd& pose) {
    const Vec2d window = cast<double>(view.camera.pixel_step) * cast<double>(view.frame.resolution);
    return {std::abs(window.x) * length(pose.x), std::abs(window.y) * length(pose.y)};
}

/// The position, the point looked at, and up.
std::array<Triple, 3> aim_of(const Orbit& orbit, const CameraView& view) {
    const Transformd& pose = orbit.pose();
    // To a thousandth of a pixel.
    const double pixel = std::sqrt(view.camera.footprint(static_cast<float>(orbit.reach())));
    const int decimals = 3 - static_cast<int>(std::floor(std::log10(std::max(pixel, 1e-15))));
    const bool is_level = std::abs(dot(normalize(pose.x), orbit.up())) < 1e-6 &&
                          dot(normalize(pose.y), orbit.up()) > 0.1;
    return {rounded(pose.origin, decimals), rounded(orbit.pivot(), decimals),
            rounded(is_level ? orbit.up() : normalize(pose.y), 7)};
}

Keys pose_keys(const Orbit& orbit, const CameraView& view) {
    const auto [position, target, up] = aim_of(orbit, view);
    return {fmt::format("position = [{}]", fmt::join(position, ", ")),
            fmt::format("look_at = [{}]", fmt::join(target, ", ")),
            fmt::format("up = [{}]", fmt::join(up, ", "))};
}

Keys projection_keys(const Orbit& orbit, const CameraView& view) {
    const Vec2d extent = extent_of(view, orbit.pose());
    const double depth = length(orbit.pose().z);
    return match(
        orbit.camera().projection,
        [&](const model::Perspective&) -> Keys {
            return {fmt::format("fov = {:g}", in_degrees(2 * std::atan(extent.y / depth / 2)))};
        },
        [&](const model::Orthographic&) -> Keys {
            return {R"(type = "orthographic")", fmt::format("height = {:g}", extent.y)};
        },
        [&](const model::Fisheye& fisheye) -> Keys {
            const double degrees = in_degrees(std::min(extent.x, extent.y) / depth);
            return {R"(type = "fisheye")", fmt::format("fov = {:g}", degrees),
                    fmt::format("fills_frame = {}", fisheye.fills_frame)};
        },
        [](const model::Panorama& panorama) -> Keys {
            const bool is_usual = panorama.layout == SphereLayout::latitude_longitude;
            return {
                R"(type = "panorama")",
                fmt::format(R"(layout = "{}")", is_usual ? "latitude-longitude" : "equal-area")};
        });
}

Keys lens_keys(const Orbit& orbit) {
    const model::Camera& camera = orbit.camera();
    Keys keys;
    if (camera.lens_radius > 0) {
        keys = {fmt::format("aperture = {:g}", orbit.aperture()),
                fmt::format("focus_distance = {:g}", orbit.focus_distance())};
    }
    if (camera.chromatic_aberration != 0)
        keys.push_back(fmt::format("chromatic_aberration = {}", camera.chromatic_aberration));
    if (camera.shutter_open != 0 || camera.shutter_close != 1)
        keys.push_back(
            fmt::format("shutter = [{}, {}]", camera.shutter_open, camera.shutter_close));
    return keys;
}

std::string caveats_of(const Orbit& orbit, const CameraView& view) {
    std::string text;
    if (orbit.camera().world_from_camera.moves())
        text += "# The scene's camera moves. This is where it is when the shutter opens.\n";
    if (orbit.pose().determinant() > 0) {
        const auto [position, target, up] = aim_of(orbit, view);
        text += fmt::format(
            "# The scene's camera is a mirror image of this one: left and right will swap.\n"
            "# In a pbrt file they stay with: LookAt {}  {}  {}\n",
            fmt::join(position, " "), fmt::join(target, " "), fmt::join(up, " "));
    }
    if (holds_alternative<model::Panorama>(orbit.camera().projection)) return text;
    const Vec2f half = view.camera.pixel_step * cast<float>(view.frame.resolution) * 0.5F;
    const Vec2f centre = view.camera.window_corner + half;
    if (std::max(std::abs(centre.x / half.x), std::abs(centre.y / half.y)) > 1e-4F)
        text += "# The scene's camera has a shifted lens, and this one is centred.\n";
    const Vec2d extent = extent_of(view, orbit.pose());
    const Vec2i pixels = view.frame.resolution;
    if (std::abs(extent.x * pixels.y / (extent.y * pixels.x) - 1) > 1e-4)
        text += "# The scene's camera has oblong pixels, and this one has square ones.\n";
    return text;
}

}  // namespace

std::string camera_text(const Orbit& orbit, const CameraView& view) {
    Keys keys = pose_keys(orbit, view);
    keys.append_range(projection_keys(orbit, view));
    keys.append_range(lens_keys(orbit));
    return fmt::format("[camera]\n{}\n{}# Or: --resolution {}x{} --set 'camera={{ {} }}'\n",
                       fmt::join(keys, "\n"), caveats_of(orbit, view), view.frame.resolution.x,
                       view.frame.resolution.y, fmt::join(keys, ", "));
}

}  // namespace balmer::preview
