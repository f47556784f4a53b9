#include "sketcher.hpp"

#include <chrono>

#include "balmer/image/tone_map.hpp"

namespace balmer::preview {

Swatch Sketcher::draw(const quick::Rasteriser& rasteriser, const CameraView& view,
                      Vec2i on_screen) {
    constexpr std::chrono::duration<double> frame_time{0.03};
    constexpr double fewest_pixels = 110'000;
    const auto start = std::chrono::steady_clock::now();
    const Vec2i whole =
        view.frame.region.size.x <= on_screen.x ? view.frame.region.size : on_screen;
    const auto step =
        static_cast<int>(std::ceil(std::sqrt(whole.x / affordable_pixels_ * whole.y)));
    const CameraView small =
        view.resampled({(whole.x + step - 1) / step, (whole.y + step - 1) / step});
    const PixelRegion& region = small.frame.region;
    const Transformf pose = small.camera.render_from_camera.at(small.motion_keys, 0);
    const image::Picture picture{.size = region.size,
                                 .pixels = rasteriser.draw({small.camera, pose, region}).colours,
                                 .meaning = image::PixelMeaning::display};
    Swatch swatch{picture.size, image::tone_map(picture, 1)};

    const double lately =
        region.pixel_count() * (frame_time / (std::chrono::steady_clock::now() - start));
    affordable_pixels_ = std::max(mix(affordable_pixels_, lately, 0.25), fewest_pixels);
    return swatch;
}

}  // namespace balmer::preview
