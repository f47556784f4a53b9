#include "darkroom.hpp"

#include <tbb/parallel_for.h>

#include "balmer/image/develop.hpp"
#include "balmer/image/luminance_map.hpp"
#include "balmer/image/tone_map.hpp"

namespace balmer::preview {

void Darkroom::brighten(double more_stops) {
    chosen_ = std::exp2(std::clamp(stops() + more_stops, -60.0, 60.0));
}

double Darkroom::gain() const {
    return chosen_ ? *chosen_ * white_luminance_.value_or(1) : own_gain_;
}

Swatch Darkroom::develop(const image::Picture& picture) {
    white_luminance_ = picture.white_luminance;
    own_gain_ = white_luminance_ ? 1 : image::automatic_exposure(picture);
    scale_.reset();
    if (is_false_colour_) return false_colours_of(picture);
    return {picture.size, image::tone_map(picture, gain())};
}

Swatch Darkroom::false_colours_of(image::Picture picture) {
    // A white balance changes luminance.
    image::rebalance(picture, {});
    const std::vector<float> luminances = image::luminances_of(picture);
    const image::ColourScale& scale = scale_.emplace(image::scale_for_luminances(luminances, true));
    Swatch swatch{picture.size, std::vector<std::uint8_t>(3 * luminances.size())};
    tbb::parallel_for(std::size_t{0}, luminances.size(), [&](std::size_t i) {
        if (luminances[i] == 0) return;
        const image::DisplayColour colour = scale.colour(luminances[i]);
        for (int channel = 0; channel < 3; ++channel)
            swatch.bytes[3 * i + channel] = colour[channel];
    });
    return swatch;
}

}  // namespace balmer::preview
