#include "balmer/image/develop.hpp"

#include <cmath>

#include "balmer/image/tone_map.hpp"

namespace balmer::image {

Picture develop(Picture picture, const Development& development) {
    const bool tone_maps = development.tone_maps && picture.meaning != PixelMeaning::display;
    const double white = picture.white_luminance.value_or(1);
    double gain = std::exp2(development.stops);
    if (development.white_luminance) {
        gain *= white / *development.white_luminance;
    } else if (tone_maps && !picture.white_luminance) {
        gain *= automatic_exposure(picture);
    }
    for (Vec3f& pixel : picture.pixels) {
        pixel = cast<float>(cast<double>(pixel) * gain);
        if (tone_maps) pixel = tone_curve(pixel);
    }
    picture.white_luminance = white / gain;
    if (tone_maps) picture.meaning = PixelMeaning::display;
    return picture;
}

}  // namespace balmer::image
