#include "metering.hpp"

#include <set>

#include "balmer/image/tone_map.hpp"
#include "balmer/render/render.hpp"

#include "frames.hpp"

namespace balmer::cli {
namespace {

std::set<int> frames_to_meter(model::TimeSpan span) {
    if (span.is_empty()) return {0};
    const auto frame_at = [](double time) {
        return static_cast<int>(
            std::lround(std::clamp<double>(time, -furthest_frame, furthest_frame)));
    };
    return {frame_at(span.first), frame_at((span.first + span.last) / 2), frame_at(span.last)};
}

}  // namespace

std::optional<double> meter_animation(model::Scene& scene, DecodedPictures& pictures) {
    constexpr double longer_side = 48;
    constexpr std::uint32_t samples = 16;
    const model::Film film = scene.film;
    const Vec2d size = cast<double>(film.resolution) *
                       (longer_side / std::max(film.resolution.x, film.resolution.y));
    scene.film.resolution = cast<int>(Vec2d{std::ceil(size.x), std::ceil(size.y)});
    scene.film.crop = model::Film{}.crop;

    std::optional<double> exposure;
    for (const int frame : frames_to_meter(scene.animation.span)) {
        model::go_to_frame(scene, frame);
        const PreparedScene prepared(scene, Purpose::picture, &pictures);
        const image::Picture picture = render(prepared, {.samples_per_pixel = samples}).picture;
        if (std::ranges::any_of(picture.pixels, [](Vec3f pixel) { return pixel.y > 0; }))
            exposure =
                std::min<double>(exposure.value_or(infinity), image::automatic_exposure(picture));
    }
    scene.film = film;
    return exposure;
}

}  // namespace balmer::cli
