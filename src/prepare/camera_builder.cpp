#include "camera_builder.hpp"

#include <cmath>

namespace balmer {
namespace {

double sinc(double x) {
    return x == 0 ? 1 : std::sin(std::numbers::pi * x) / (std::numbers::pi * x);
}

/// Mitchell and Netravali 1988, for x from 0 to 2.
double cubic(const model::MitchellFilter& filter, double x) {
    const auto [b, c] = filter;
    if (x < 1) return ((12 - 9 * b - 6 * c) * x - 18 + 12 * b + 6 * c) * x * x + 6 - 2 * b;
    return (((-b - 6 * c) * x + 6 * b + 30 * c) * x - 12 * b - 48 * c) * x + 8 * b + 24 * c;
}

double height_at(const model::PixelFilter& filter, double radius, double distance) {
    return match(
        filter.curve, [](const model::BoxFilter&) { return 1.0; },
        [&](const model::TriangleFilter&) { return radius - distance; },
        [&](const model::GaussianFilter& gaussian) {
            const auto bell = [&](double x) { return std::exp(-square(x / gaussian.sigma) / 2); };
            return bell(distance) - bell(radius);
        },
        [&](const model::MitchellFilter& mitchell) {
            return cubic(mitchell, 2 * distance / radius);
        },
        [&](const model::LanczosFilter& lanczos) {
            return sinc(distance) * sinc(distance / lanczos.tau);
        });
}

FilterCurve tabulate(const model::PixelFilter& filter, double radius) {
    const bool is_box = boost::variant2::holds_alternative<model::BoxFilter>(filter.curve);
    FilterCurve curve{.step_count = is_box ? 1U : FilterCurve::most_steps,
                      .radius = static_cast<float>(radius)};
    double signed_total = 0;
    for (std::uint32_t step = 0; step < curve.step_count; ++step) {
        const double height =
            height_at(filter, radius, radius * std::abs((2 * step + 1.0) / curve.step_count - 1));
        curve.shares[step] = static_cast<float>(std::abs(height));
        if (height < 0) curve.negative_steps |= std::uint64_t{1} << step;
        signed_total += std::copysign(curve.shares[step], height);
    }
    const double total = accumulate_shares({curve.shares.data(), curve.step_count + 1});
    // A curve too narrow for any step to catch is a point.
    if (total == 0) return {.radius = 0};
    curve.gain = static_cast<float>(total / signed_total);
    return curve;
}

model::Rectangle window_of(const model::Camera& camera, Vec2i resolution) {
    // A panorama's window runs downwards, as a picture's rows do.
    if (boost::variant2::holds_alternative<model::Panorama>(camera.projection))
        return {{0, 1}, {1, 0}};
    if (camera.window) return *camera.window;
    const int measured = camera.measured_side == model::FrameSide::height
                             ? resolution.y
                             : std::min(resolution.x, resolution.y);
    const Vec2d half = cast<double>(resolution) * (1.0 / measured);
    return {half * -1, half};
}

/// Within these bounds, a ray's origin and slope can still be squared in a float.
void check_optics(const model::Camera& camera, const model::Rectangle& window, double half_extent) {
    constexpr double most = 1e17;
    const auto [lower, upper] = window;
    const double edge = half_extent * std::max({std::abs(lower.x), std::abs(lower.y),
                                                std::abs(upper.x), std::abs(upper.y)});
    if (!(edge < most)) throw InputError(camera.where, "the camera's view is too wide to trace");
    if (camera.lens_radius > std::min(camera.focus_distance, 1.0) * most) {
        throw InputError(camera.where, "the camera's lens is too wide for its focus to trace");
    }
}

}  // namespace

Camera make_camera(const model::Camera& camera, const model::Film& film,
                   Motion render_from_camera) {
    Camera result{.render_from_camera = render_from_camera,
                  .lens_radius = static_cast<float>(camera.lens_radius),
                  .focus_distance = static_cast<float>(camera.focus_distance),
                  .chromatic_aberration = static_cast<float>(camera.chromatic_aberration),
                  .filter = {tabulate(film.filter, film.filter.radius.x),
                             tabulate(film.filter, film.filter.radius.y)}};
    const double half_extent = match(
        camera.projection,
        [&](const model::Perspective& perspective) {
            result.projection = Perspective{};
            return std::tan(radians(perspective.fov_degrees) / 2);
        },
        [&](const model::Orthographic& orthographic) {
            result.projection = Orthographic{};
            return orthographic.extent / 2;
        },
        [&](const model::Fisheye& fisheye) {
            const double half_angle = radians(fisheye.fov_degrees) / 2;
            result.projection = Fisheye{fisheye.fills_frame ? pi : static_cast<float>(half_angle)};
            return half_angle;
        },
        [&](const model::Panorama& panorama) {
            result.projection = Panorama{panorama.layout};
            return 1.0;
        });
    const auto [lower, upper] = window_of(camera, film.resolution);
    check_optics(camera, {lower, upper}, half_extent);
    result.window_corner = cast<float>(Vec2d{lower.x, upper.y} * half_extent);
    result.pixel_step = cast<float>(
        Vec2d{(upper.x - lower.x) / film.resolution.x, (lower.y - upper.y) / film.resolution.y} *
        half_extent);
    return result;
}

model::Camera camera_amid_sensors(const model::Scene& model) {
    Vec3d lower{infinity, infinity, infinity};
    Vec3d upper = -lower;
    for (const model::Sensor& sensor : model.study.sensors) {
        for (const model::SensorPoint& point : sensor.points) {
            lower = min(lower, point.position);
            upper = max(upper, point.position);
        }
    }
    // Sensors often lie on surfaces, and the origin must be clearly inside or outside each solid.
    const Vec3d askew = Vec3d{0.37, 0.53, 0.76} * (1e-3 * std::max(length(upper - lower), 1.0));
    return {.world_from_camera = model::Motion::fixed(translation((lower + upper) / 2 + askew)),
            .shutter_close = 0,
            .medium = model.camera.value_or(model::Camera{}).medium};
}

FrameSettings frame_of(const model::Film& film, const SourceLocation& where) {
    const auto pixel_at = [&](Vec2d share) {
        // The allowance stops a share that means a whole pixel from rounding up to the next.
        const Vec2d place = share * cast<double>(film.resolution) - Vec2d{1e-6, 1e-6};
        return cast<int>(Vec2d{std::ceil(place.x), std::ceil(place.y)});
    };
    const Vec2i origin = pixel_at(film.crop.lower);
    FrameSettings frame{film.resolution, {origin, pixel_at(film.crop.upper) - origin}};
    if (frame.region.size.x <= 0 || frame.region.size.y <= 0) {
        throw InputError(where, "the film's crop holds no whole pixel at this resolution");
    }
    if (film.exposure) frame.white_luminance = 1 / *film.exposure;
    return frame;
}

}  // namespace balmer
