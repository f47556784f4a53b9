#include "balmer/film/film.hpp"

namespace balmer {

Film::Film(const PixelRegion& region) : region_(region), pixels_(region.pixel_count()) {}

void Film::count_samples(std::uint32_t count) {
    for (Pixel& pixel : pixels_) pixel.samples += count;
}

void Film::merge(const Film& other) {
    const Vec2i offset = other.region_.origin - region_.origin;
    const Pixel* source = other.pixels_.data();
    for (int y = 0; y < other.region_.size.y; ++y) {
        Pixel* row = &pixels_[static_cast<std::size_t>(y + offset.y) * region_.size.x + offset.x];
        for (int x = 0; x < other.region_.size.x; ++x, ++source) {
            row[x].sum += source->sum;
            row[x].samples += source->samples;
        }
    }
}

image::Picture Film::develop(const FrameSettings& frame) const {
    image::Picture picture{.frame_size = frame.resolution,
                           .origin = region_.origin,
                           .size = region_.size,
                           .white_luminance = frame.white_luminance,
                           .samples_per_pixel = static_cast<int>(pixels_.front().samples)};
    picture.pixels.reserve(pixels_.size());
    for (const Pixel& pixel : pixels_) {
        picture.pixels.push_back(cast<float>(pixel.sum / std::max(pixel.samples, 1U)));
    }
    return picture;
}

}  // namespace balmer
